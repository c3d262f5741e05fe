"""Why someone got in touch."""

from collections.abc import Sequence

from ori.dialogue.meanings import Reason
from ori.dialogue.readers.classifier import Lesson, Odds, Topic, classify

SURE = 0.7
NONE = "none"

_ABOUT_A_VISIT = (Reason.CHECK_VISIT, Reason.MOVE_VISIT, Reason.CANCEL_VISIT)
# How many times likelier those are from someone who has a visit booked.
_VISIT_PRIOR = 3.0


def reason_odds(text: str, lessons: Sequence[Lesson] = (), *, has_visit: bool = False) -> Odds:
    """The odds of each `Reason`, and of "none" where no reason is given."""
    odds = classify(Topic.REASON, text, lessons)
    if not has_visit:
        return odds
    weights = {
        label: chance * (_VISIT_PRIOR if label in _ABOUT_A_VISIT else 1)
        for label, chance in odds.items()
    }
    total = sum(weights.values())
    return Odds({label: weight / total for label, weight in weights.items()})


def hear_reason(text: str, lessons: Sequence[Lesson] = ()) -> Reason | None:
    """None when unsure, or when no reason is given."""
    label = reason_odds(text, lessons).sure(SURE)
    return None if label in (None, NONE) else Reason(str(label))
