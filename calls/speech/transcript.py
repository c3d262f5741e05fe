"""What goes into the recogniser beside the audio, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ori.booking.streets import StreetList


@dataclass(frozen=True, eq=False)
class Hints:
    """What a business's callers are likely to say."""

    # By what is being asked, likeliest first, as the recogniser has room for only the start.
    vocabulary: Mapping[str, Sequence[str]] = field(default_factory=dict)
    region: str = "CA"
    towns: Sequence[str] = ()
    # Every street that there is, from the business's address list, and some that it knows of.
    all_streets: StreetList = field(default_factory=StreetList)
    some_streets: StreetList = field(default_factory=StreetList)
    # A guess at the words. It changes nothing but the time taken, which is less where it is right.
    draft: str = ""


@dataclass(frozen=True)
class Transcript:
    text: str = ""
    # From 0 to 1, for each word between spaces. Empty where the recogniser does not say.
    confidence: tuple[float, ...] = ()

    @classmethod
    def joined(cls, parts: Sequence["Transcript"]) -> "Transcript":
        text = " ".join(part.text for part in parts if part.text)
        confidence = tuple(each for part in parts for each in part.confidence)
        return cls(text, confidence if len(confidence) == len(text.split()) else ())


NO_HINTS = Hints()
