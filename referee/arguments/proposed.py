"""Arguments that a chat model sees where the writer marked none."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import BaseModel

from ori.ml.chat import Chat
from referee.arguments.marked import MAX_PREMISES, Inference
from referee.arguments.steps import Step
from referee.claims.asking import Adviser

INSTRUCTIONS = (
    "These numbered statements are a paragraph of a paper. List each argument in it: the number "
    "of a conclusion, and the numbers of the statements given as reasons to believe it. "
    "Definitions, history and examples are not arguments. If there is none, give an empty list."
)
SECONDS = 60
LONGEST_PARAGRAPH = 20


class Proposal(BaseModel):
    premises: list[int]
    conclusion: int


class Proposals(BaseModel):
    arguments: list[Proposal]


def proposed_inferences(steps: Sequence[Step], chat: Chat) -> Iterator[Inference]:
    adviser = Adviser(chat, INSTRUCTIONS, seconds=SECONDS)
    for _, group in groupby(steps, lambda step: step.paragraph):
        stated = [step for step in group if step.index is not None][:LONGEST_PARAGRAPH]
        if len(stated) < 2:
            continue
        numbered = dict(enumerate(stated, 1))
        listing = "\n".join(f"{number}. {step.words}" for number, step in numbered.items())
        reply = adviser.ask(listing, Proposals)
        for each in reply.arguments if reply else []:
            if {each.conclusion, *each.premises} <= numbered.keys():
                premises = [numbered[number] for number in set(each.premises)]
                if _is_plausible(premises, numbered[each.conclusion]):
                    yield premises, numbered[each.conclusion]


def _is_plausible(premises: list[Step], conclusion: Step) -> bool:
    """One voice throughout, and every premise tied to the rest by some term."""
    return (
        0 < len(premises) <= MAX_PREMISES
        and conclusion not in premises
        and all(each.speaker == conclusion.speaker for each in premises)
        and any(each.terms & conclusion.terms for each in premises)
        and all(
            any(each.terms & other.terms for other in [*premises, conclusion] if other is not each)
            for each in premises
        )
    )
