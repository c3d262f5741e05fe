"""A model's wording of a conversational line, which is spoken only if the gate passes it."""

import re
from dataclasses import replace

from ori.dialogue import lines
from ori.dialogue.effects import Refused
from ori.dialogue.events import Reworded
from ori.dialogue.flows.turn import Turn
from ori.dialogue.state import State, Words
from ori.language.gate import Rule, check, fill, says_more

LONGEST = 200


def speak_reworded(turn: Turn, draft: Reworded) -> str:
    state = turn.state
    slots = {"business": state.business.name, "name": state.details.name.partition(" ")[0]}
    filled = fill(draft.text.strip(), {slot: value for slot, value in slots.items() if value})
    refusal = _refusal(replace(draft, text=filled), state) if filled else None
    if filled and not refusal and len(draft.text) > LONGEST:  # No reader has seen it.
        refusal = "too_long"
    if refusal:
        turn.effects.append(Refused(filled, refusal))
    elif filled:
        state.unsaid = [Words(filled)]
    turn.speak()
    return "gate_refused" if refusal else "model_wording" if filled else "written_line"


def _refusal(draft: Reworded, state: State) -> str | None:
    text, names, job = draft.text, [state.business.name, state.details.name], state.details.job
    verdict = check(text, names)
    if not verdict.ok:
        return str(verdict.rule)
    if draft.claims_a_deed:
        return str(Rule.ACTION_CLAIM)
    if len(text) > LONGEST:
        return "too_long"
    # The next answer is read as the answer to Ori's question, so the model may not ask another.
    question = re.split(r"(?<=[.!])\s+", text)[-1]
    on_topic = re.search(lines.QUESTIONS[state.phase].topic, question, re.I)
    if not (on_topic and text.count("?") == 1 and text.endswith("?")):
        return "other_question"
    # Their trouble may be mentioned, but a figure or a claim in it is only the caller's word.
    trouble = [job.description, job.service] if job else []
    written = " ".join(words.text for words in state.unsaid)
    adds = says_more(text, written, [*names, *trouble], draft.courtesies)
    return str(Rule.SAYS_MORE) if adds else None
