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
DANGER, DOUBT = 0.55, 0.17
DANGER_IN_PART, DOUBT_IN_PART = 0.78, 0.5
# An urgent job brings in a person anyway, and the question would delay that.
DOUBT_IF_URGENT = 0.2
# Between the first two, Ori asks whether the job can wait.
MAYBE_URGENT, URGENT, URGENT_IN_PART = 0.15, 0.5, 0.6

# A recogniser may give no punctuation, so long speech is also read in overlapping stretches.
STRETCH, STEP = 12, 6
MOST_PARTS = 30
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
    may_wait: bool = False

    @property
    def urgency(self) -> Urgency | None:
        """None where Ori would ask its safety question, or whether the job can wait."""
        if self.hazard:
            return Urgency.DANGER if self.is_sure else None
        if self.trouble:
            return None if self.may_wait else Urgency.URGENT
        return Urgency.ROUTINE


def hear_concern(text: str, lessons: Sequence[Lesson] = ()) -> Concern:
    whole = classify(Topic.URGENCY, text, lessons)
    if _danger(whole) >= DANGER:
        return Concern(_hazard(whole))
    parts = (classify(Topic.URGENCY, part, lessons) for part in _parts(text))
    worst = max([whole, *parts], key=_danger)
    if _danger(worst) >= DANGER_IN_PART:
        return Concern(_hazard(worst))
    # Of the parts, only the last words: "a pipe burst" may go on "but it has been fixed".
    endings = (classify(Topic.URGENCY, ending, lessons) for ending in _endings(text))
    found = [_trouble(whole, URGENT), *(_trouble(odds, URGENT_IN_PART) for odds in endings)]
    plain = next(filter(None, found), None)
    trouble = plain or _trouble(whole, MAYBE_URGENT)
    doubt = DOUBT_IF_URGENT if trouble else DOUBT
    is_doubtful = _danger(whole) >= doubt or _danger(worst) >= DOUBT_IN_PART
    hazard = plain_hazard(text) or (_hazard(worst) if is_doubtful else None)
    return Concern(hazard, is_sure=not hazard, trouble=trouble, may_wait=trouble != plain)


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
    clauses = [each.strip() for each in _BREAK.split(spaced(text)) if len(each.split()) > 1]
    words = _long_speech(text)
    starts = range(len(words) - STRETCH, -STEP, -STEP)
    stretches = [" ".join(words[max(start, 0) : start + STRETCH]) for start in starts]
    # Only the latest, so that a pasted essay cannot hold up a call.
    return [*_endings(text), *stretches[:MOST_PARTS], *clauses[-MOST_PARTS:]]


def _endings(text: str) -> list[str]:
    words = _long_speech(text)
    return [" ".join(words[-count:]) for count in (STEP, STRETCH, STRETCH + STEP) if words]


def _long_speech(text: str) -> list[str]:
    """Its words, or none if it is short enough to take in whole."""
    words = re.findall(r"\w+", spaced(text))
    return words if len(words) > 2 * STRETCH else []


def _danger(odds: Odds) -> float:
    return odds.of(*Hazard)


def _hazard(odds: Odds) -> Hazard:
    return max(Hazard, key=odds.__getitem__)


def _trouble(odds: Odds, bar: float) -> Trouble | None:
    """Judged as if the hazard were ruled out, since only then does it matter."""
    is_urgent = odds.of(*Trouble) >= bar * odds.of(*Trouble, Urgency.ROUTINE) > 0
    return max(Trouble, key=odds.__getitem__) if is_urgent else None
