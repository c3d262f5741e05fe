"""A model's wording of a question, which is spoken only if the gate and the parser pass it."""

from calls.negotiation.effects import Refused
from calls.negotiation.prompts import is_numeric
from calls.negotiation.state import Phase
from calls.negotiation.turn import Turn
from ori.language.gate import Rule, check, fill, says_more
from ori.language.hinglish.rates import Basis, hear_rate
from ori.language.hinglish.words import meanings, normalise
from ori.language.words import phrases

LONGEST = 200
_PROMISES = phrases(
    "toll; gst; tax; advance; payment; detention; hamali; diesel; alag; plus; shaamil; cash"
    "; percent; booked; booking; pakka; manzoor; gaali"
)
_ASKS_FOR_A_RATE = phrases("(rate|kitna) ~ \\?; (rate|kitna) \\?")
_ASKS_IF_IT_WORKS = phrases(
    r"(chalega|jaega|hoga|theek|sahi|taiyaar|sak\w+|paega|paunga|karunga|karega|lunga|works?)"
    r"( \w+){0,3} \?"
)


def speak_reworded(turn: Turn, draft: str) -> str:
    draft = draft.strip()
    facts = {slot: turn.slots[slot] for slot in ("business", "origin", "destination", "rate")}
    filled = fill(draft, facts)
    refusal = _refusal(turn, draft, filled, list(facts.values())) if draft else None
    if refusal:
        turn.effects.append(Refused(filled, refusal))
    turn.words = [turn.state.unsaid if refusal or not draft else filled]
    turn.speak()
    return "gate_refused" if refusal else "model_wording" if draft else "written_line"


def _refusal(turn: Turn, draft: str, filled: str, facts: list[str]) -> str | None:
    if len(filled) > LONGEST + len(turn.slots["rate"]):
        return "too_long"
    if not (verdict := check(filled, facts)):
        return str(verdict.rule)
    # Even the authorised figure is not the model's to write, nor any word that could add to it.
    if any(map(is_numeric, normalise(draft))):
        return "own_figure"
    rate = hear_rate(filled)
    if rate.rupees != turn.authorised or rate.doubt or rate.basis is Basis.TON:
        return "changes_rate"
    said = meanings(normalise(filled))
    if _PROMISES.search(said):
        return "other_terms"
    # The next answer is read as the answer to Ori's question, so the model may not ask another.
    topic = _ASKS_IF_IT_WORKS if turn.state.phase is Phase.OFFER else _ASKS_FOR_A_RATE
    on_topic = filled.count("?") == 1 and filled.endswith("?") and topic.search(said)
    if not on_topic:
        return "other_question"
    load = turn.state.assignment.load
    adds = says_more(filled, turn.state.unsaid, [*facts, load.goods, load.truck])
    return str(Rule.SAYS_MORE) if adds else None
