"""Whether anyone is in danger, and whether a job can wait.

A missed danger costs far more than a question, so a little doubt is enough for Ori to ask.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ori.dialogue.meanings import Hazard, Trouble, Urgency
from ori.dialogue.readers.classifier import Lesson, Odds, Topic, classify
from ori.language.words import phrases, spaced

# The odds of a hazard at which Ori acts, and at which it asks. A part must reach more than the
# whole, since it has lost whatever explained it.
DANGER, DOUBT = 0.6, 0.17
DANGER_IN_PART, DOUBT_IN_PART = 0.85, 0.6
URGENT = 0.4

# A recogniser may give no punctuation, so a long clause is read in overlapping stretches.
STRETCH = 16
MOST_PARTS = 24
_BREAK = re.compile(r"[.,;!?—]| (?:and|but|anyway|also|plus|except)(?= )")

_FLOOR = {
    Hazard.GAS: phrases(
        """smell(s|ing)? (of |like )?(natural )?(gas|propane); (gas|propane) is leaking
        (is|have|got) a (gas|propane) (leak|smell)"""
    ),
    Hazard.CARBON_MONOXIDE: phrases("(monoxide|co|c o) (alarm|detector) (is )?going off"),
    Hazard.FIRE: phrases("on fire; in flames; full of smoke"),
    Hazard.ELECTRICAL: phrases("(is|keeps|stop) sparking; (been|being|got|was) electrocuted"),
    Hazard.MEDICAL: phrases(
        """(not|stopped) breathing; can not breathe; is unconscious
        having a (heart attack|stroke|seizure); kill myself"""
    ),
}
_DENIAL = re.compile(
    r"\b(?:not|never|nothing|nobody|no one)(?: is| really| even| think (?:it|we|there))? $"
)


@dataclass(frozen=True)
class Concern:
    hazard: Hazard | None = None
    is_sure: bool = True
    trouble: Trouble | None = None

    @property
    def urgency(self) -> Urgency | None:
        """None where Ori would ask its safety question."""
        if self.hazard:
            return Urgency.DANGER if self.is_sure else None
        return Urgency.URGENT if self.trouble else Urgency.ROUTINE


def hear_concern(text: str, lessons: Sequence[Lesson] = ()) -> Concern:
    whole = classify(Topic.URGENCY, text, lessons)
    if _danger(whole) >= DANGER:
        return Concern(_hazard(whole))
    parts = (classify(Topic.URGENCY, part, lessons) for part in _parts(text))
    worst = max([whole, *parts], key=_danger)
    if _danger(worst) >= DANGER_IN_PART:
        return Concern(_hazard(worst))
    is_doubtful = _danger(whole) >= DOUBT or _danger(worst) >= DOUBT_IN_PART
    hazard = plain_hazard(text) or (_hazard(worst) if is_doubtful else None)
    return Concern(hazard, is_sure=not hazard, trouble=_trouble(whole))


def plain_hazard(text: str) -> Hazard | None:
    """The floor under safety: words that count whatever a model or a lesson makes of them."""
    said = spaced(text)
    for hazard, words in _FLOOR.items():
        for found in words.finditer(said):
            if not _DENIAL.search(said, max(found.start() - 20, 0), found.start()):
                return hazard
    return None


def _parts(text: str) -> list[str]:
    """So that a few words of danger are not drowned by the story around them."""
    parts = []
    for clause in _BREAK.split(spaced(text)):
        words = clause.split()
        for start in range(0, max(len(words) - STRETCH // 2, 1), STRETCH // 2):
            parts.append(" ".join(words[start : start + STRETCH]))
    parts = list(dict.fromkeys(part for part in parts if " " in part))
    return parts[: MOST_PARTS // 2] + parts[MOST_PARTS // 2 :][-MOST_PARTS // 2 :]


def _danger(odds: Odds) -> float:
    return odds.of(*Hazard)


def _hazard(odds: Odds) -> Hazard:
    return max(Hazard, key=odds.__getitem__)


def _trouble(odds: Odds) -> Trouble | None:
    """Judged as if the hazard were ruled out, since only then does it matter."""
    is_urgent = odds.of(*Trouble) >= URGENT * odds.of(*Trouble, Urgency.ROUTINE) > 0
    return max(Trouble, key=odds.__getitem__) if is_urgent else None
