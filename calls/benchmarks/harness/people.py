"""Made-up callers with a plumbing job to book. The nth is the same person in every run."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import numpy as np

from calls.simulation.phone import spoken
from calls.speech.codec import mulaw_decode, to_samples
from ori.language.spelling import say_letters
from ori.language.spoken import say_digits_as_words, say_phone

T = TypeVar("T")

ZONE = ZoneInfo("America/Toronto")
VOICES = ["en_US-john-medium", "en_US-ljspeech-medium"]
GIVEN_NAMES = """David Mary Peter Susan Robert Linda James Nancy Thomas Helen Daniel Emma Richard
Laura Henry Alice George Rachel Frank Julia William Grace Patrick""".split()  # noqa: SIM905
SURNAMES = ["Miller", "Johnson", "Walker", "Taylor", "Wilson", "Parker", "Young"]
STREETS = ["Maple Avenue", "King Street", "Lake Road", "Church Street", "Park Drive"]
TOWNS = ["Toronto", "North York", "Scarborough"]
JOBS = [
    "My kitchen sink is leaking.",
    "Hi, I've got a blocked drain in the bathroom.",
    "The toilet won't stop running.",
    "Hello, we have no hot water.",
    "I need someone to fix a dripping tap.",
    "The shower head keeps dripping.",
    "Can you come and look at my water heater?",
]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
HOURS = {10: "ten in the morning", 14: "two in the afternoon", 11: "eleven", 15: "three"}
YESES = ["Yes, that's correct.", "Yes please.", "Yes, that's right."]
AREA_CODES = ["416", "647", "905", "613", "289", "519", "705"]
PAUSES_S = [0.6, 0.9, 1.2, 1.5, 1.8]
# Quieter than this, against a clip's peak, is the silence around the words.
AUDIBLE = 0.02


@dataclass(frozen=True)
class Answer:
    """Stretches of speech, with a pause between each and the next."""

    pieces: tuple[str, ...]
    voice: str
    pause_s: float = 0

    @property
    def clips(self) -> list[bytes]:
        return [_words_alone(piece, self.voice) for piece in self.pieces]


@dataclass(frozen=True)
class Person:
    number: int

    @property
    def name(self) -> str:
        return f"{self._pick(GIVEN_NAMES)} {self._pick(SURNAMES)}"

    @property
    def address(self) -> str:
        return f"{12 + 17 * self.number % 87} {self._pick(STREETS)}, {self._pick(TOWNS)}"

    @property
    def phone(self) -> str:
        return _fictional(37 * self.number + 23, AREA_CODES)

    @property
    def day(self) -> str:
        """Never today, when the hour that they want may have passed."""
        return self._pick([day for day in DAYS if day != f"{datetime.now(ZONE):%A}"])

    def answer(self, asking: str, attempt: int = 0, question: str = "") -> Answer:
        voice = self._pick(VOICES)
        if asking == "phone" and attempt < 2:
            groups, cut = say_phone(self.phone).split(", "), 1 + self.number // 2 % 2
            pieces = (f"Call me on {', '.join(groups[:cut])},", f"{', '.join(groups[cut:])}.")
            return Answer(pieces, voice, self._pick(PAUSES_S))
        if asking in ("spelling", "alphabet", "digits"):
            return Answer((self._spelled(asking, question),), voice)
        words = {
            "job": JOBS[(self.number + attempt) % len(JOBS)],
            "name": ["My name is {}.", "{}.", "It's {}."][(self.number + attempt) % 3],
            "address": f"{'It is ' * bool(attempt)}{say_digits_as_words(self.address)}.",
            "phone": "This number is fine.",
            "time": f"{self.day} at {HOURS[self._pick(list(HOURS))]}.",
            "confirm": YESES[(self.number + attempt) % len(YESES)],
            "check": "No, thank you." if "put you through" in question else "Yes, that's right.",
        }
        if asking == "time" and attempt:
            return Answer(("The first one, please.",), voice)
        return Answer((words.get(asking, "No, thank you.").format(self.name),), voice)

    def fields_right(self, result: dict[str, Any]) -> list[bool]:
        """The name, address, phone number and time that a call took down."""
        starts_at = result.get("starts_at")
        at = datetime.fromisoformat(starts_at).astimezone(ZONE) if starts_at else None
        wanted = (DAYS.index(self.day), self._pick(list(HOURS)))
        return [
            *(result.get(each) == getattr(self, each) for each in ("name", "address", "phone")),
            at is not None and (at.weekday(), at.hour) == wanted,
        ]

    def _spelled(self, asking: str, question: str) -> str:
        (first, last), (number, street, *_) = self.name.split(), self.address.split()
        if asking == "digits":
            return f"{say_digits_as_words(', '.join(number))}."
        word = street if "street" in question else first if "first" in question else last
        return f"It's {say_letters(word)}."

    def _pick(self, choices: list[T]) -> T:
        return choices[self.number % len(choices)]


def fictional_number(number: int) -> str:
    """One of 630 lines to ring from, in other places than the numbers that callers give."""
    return _fictional(number, ["204", "306", "506", "709", "780", "867", "902"])


def _fictional(number: int, area_codes: list[str]) -> str:
    """555-0110 to 555-0199 are set aside for fiction in every area code."""
    return f"+1{area_codes[number % len(area_codes)]}55501{10 + number % 90}"


@cache
def _words_alone(text: str, voice: str) -> bytes:
    clip = spoken(text, voice)
    level = np.abs(to_samples(mulaw_decode(clip)))
    audible = np.flatnonzero(level > AUDIBLE * level.max())
    return clip[audible[0] : audible[-1] + 1]
