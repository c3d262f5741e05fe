"""A paper's arguments: those that its writer marked, and those that a chat model sees."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pydantic import BaseModel

from ori.ml.chat import Chat
from referee.arguments.marked import MAX_PREMISES, Inference, marked_inferences
from referee.arguments.steps import Argument, Step, steps_of
from referee.claims import Claim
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


# Each conclusion's premises.
Support = dict[int, set[int]]


def reconstruct(text: str, claims: Sequence[Claim], *, chat: Chat | None = None) -> list[Argument]:
    """One argument for each conclusion, in the paper's order. None goes round in a circle."""
    steps = steps_of(text, claims)
    support: Support = {}
    _add(support, marked_inferences(steps))
    if chat:
        # What the writer marked stands, whatever a model makes of it.
        marked = set(support)
        _add(support, (x for x in proposed_inferences(steps, chat) if x[1].index not in marked))
    return [Argument(tuple(sorted(support[each])), each) for each in sorted(support)]


def grounds(support: Support, conclusion: int) -> set[int]:
    """Everything that a claim rests on, at any remove."""
    found: set[int] = set()
    waiting = [conclusion]
    while waiting:
        fresh = support.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def _add(support: Support, inferences: Iterable[Inference]) -> None:
    relied_on = set[int]().union(*support.values())
    for premises, conclusion in inferences:
        for premise in premises:
            if premise.index is None or conclusion.index is None:
                continue
            beneath = grounds(support, premise.index) if conclusion.index in relied_on else set()
            if conclusion.index not in {premise.index, *beneath}:
                support.setdefault(conclusion.index, set()).add(premise.index)
                relied_on.add(premise.index)
