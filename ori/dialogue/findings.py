"""What a business's documents say to a question."""

from dataclasses import dataclass
from enum import StrEnum


class Certainty(StrEnum):
    SURE = "sure"
    # It may be beside the point, and says what it is about.
    NEAR = "near"
    # It is a price, and is said only once they agree that its item is the one that they meant.
    TO_CHECK = "to_check"
    # There is a price list, and this is not on it.
    UNLISTED = "unlisted"


@dataclass(frozen=True)
class Found:
    text: str = ""
    certainty: Certainty = Certainty.SURE
    item: str = ""

    @property
    def is_sure(self) -> bool:
        return bool(self.text) and self.certainty is Certainty.SURE
