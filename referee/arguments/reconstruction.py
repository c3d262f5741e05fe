from collections.abc import Iterable, Sequence

from ori.ml.chat import Chat
from referee.arguments.marked import Inference, marked_inferences
from referee.arguments.proposed import proposed_inferences
from referee.arguments.steps import Argument, steps_of
from referee.claims import Claim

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
