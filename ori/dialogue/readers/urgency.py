"""Whether anyone is in danger, and whether a job can wait."""

from collections.abc import Sequence
from dataclasses import dataclass

from ori.dialogue.meanings import Hazard, Trouble, Urgency
from ori.dialogue.readers.classifier import Lesson, Topic, classify
from ori.language.words import phrases, spaced

DANGER = 0.6
DOUBT = 0.2
URGENT = 0.5

_FLOOR = {
    Hazard.GAS: phrases("(?<!not )smell(s|ing)? (of |like )?(gas|propane)"),
    Hazard.FIRE: phrases("(?<!not )on fire"),
    Hazard.MEDICAL: phrases("not breathing"),
}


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
    odds = classify(Topic.URGENCY, text, lessons)
    hazard = max(Hazard, key=odds.__getitem__)
    if odds.of(*Hazard) >= DANGER:
        return Concern(hazard)
    trouble = max(Trouble, key=odds.__getitem__) if odds.of(*Trouble) >= URGENT else None
    doubted = plain_hazard(text) or (hazard if odds.of(*Hazard) >= DOUBT else None)
    return Concern(doubted, not doubted, trouble)


def plain_hazard(text: str) -> Hazard | None:
    """The floor under safety: words that count whatever a model or a lesson makes of them."""
    said = spaced(text)
    return next((hazard for hazard, words in _FLOOR.items() if words.search(said)), None)
