"""The ways in which Whisper reports what nobody said, and how to tell."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from calls.speech.transcript import Hints
from ori.dialogue.readers.consent import Consent, hear_consent
from ori.language.phones import find_phone, spoken_digits
from ori.language.places.addresses import find_address
from ori.language.words import STREET_TYPES

# Whether a text's figures or letters make sense. None if it has none to judge.
Sense = Callable[[str], bool | None]

# Words that would answer a question or end the call, which are also what Whisper makes of a cough.
_COSTLY = re.compile(
    r"\b(yes|yeah|yep|yup|ok|okay|sure|right|alright|correct|no|nope|huh|hmm|thanks?|you|bye)\b"
)
_GRUNTS = re.compile(r"((a|ah+|e?ugh|uh+|um+|oh|hm+|mm+|ahem)\b ?)+")
_SUBTITLES = re.compile(r"thanks? (you )?for watching|(please|like and) subscribe|subtitles by")
_LETTER_RUN = re.compile(r"\b[A-Z](?:[-, ]+[A-Z]\b)+")
_SOUND_LABEL = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*")

# A reading is dropped when its mean log-probability is below the first of a pair and its chance
# of being no speech is above the second. Spoken words put that chance near zero even when unsure.
_NOT_SPEECH = [(-2.0, 0.0), (-1.0, 0.3)]
_NOT_WORTH_THE_RISK = [(-1.5, 0.0), (-0.9, 0.03), (0.0, 0.25)]
# A yes or no of a fifth of a second is read as unsurely as a cough is, but less like no speech.
_CLIPPED_NO_SPEECH = 0.2
_SURELY_SPEECH = 0.1
_ANSWERS = [{"yes", "yeah", "yep", "yup"}, {"right"}, {"correct"}, {"no", "nope"}]


@dataclass(frozen=True)
class Reading:
    text: str
    log_prob: float
    no_speech: float
    # It wrote more than anyone could say in the time, and was stopped.
    ran_on: bool
    confidence: tuple[float, ...] = ()


def needs_second_look(reading: Reading, prompt: str) -> bool:
    """Whisper may start over, copy out its prompt, or make nothing of what was clearly speech."""
    words = _words(reading.text)
    opening = None if "".join(words[:2]).isdigit() else words[:2]  # Digits do recur.
    started_over = len(words) == 2 and words[0] == words[1]
    started_over |= any(words[at : at + 2] == opening for at in range(2, len(words)))
    copied = len(words) >= 3 and " ".join(words) in " ".join(_words(prompt))
    is_garbled = reading.no_speech < _SURELY_SPEECH and not believable_text(reading)
    return reading.ran_on or started_over or copied or is_garbled


def sense_of(asking: str, hints: Hints) -> Sense:
    """Whisper garbles figures and letters: "five five five" grows, and "It's D" is "It's the"."""

    def makes_sense(text: str) -> bool | None:
        if mention := find_phone(text, hints.region):
            return mention.number is not None
        if asking == "address" and not STREET_TYPES.isdisjoint(_words(text)):
            found = find_address(text, asked=True, towns=hints.towns)
            return bool(found and found.address.number and found.address.street)
        if asking == "spelling" and (letters := _LETTER_RUN.search(text)):
            return _words(text[: letters.start()])[-1:] in ([], ["it's"], ["is"], ["that's"])
        return False if asking == "phone" and spoken_digits(text) else None

    return makes_sense


def recounts(text: str) -> set[str]:
    """The text with one run of like digits made a digit shorter."""
    pairs = re.finditer(r"(\d)([ ,.-]*)(?=\1)", text)
    return {text[: each.start()] + text[each.end() :] for each in pairs}


def stopped_early(reading: Reading, seconds: float) -> bool:
    """At a pause, as in a list or between two names, Whisper may stop writing."""
    return seconds > 1.5 and len(reading.text) < 4 * seconds


def believable_text(reading: Reading) -> str:
    """Empty unless someone plausibly said it. A caller who goes unheard is asked again."""
    text = " ".join(_SOUND_LABEL.sub(" ", reading.text).split())
    words = " ".join(_words(text))
    if not words or reading.ran_on or _SUBTITLES.search(words) or _GRUNTS.fullmatch(words):
        return ""
    costly = len(words.split()) <= 4 and (
        _COSTLY.search(words) or hear_consent(text) is Consent.YES
    )
    limits = _NOT_WORTH_THE_RISK if costly else _NOT_SPEECH
    invented = any(reading.log_prob < low and reading.no_speech > high for low, high in limits)
    return "" if invented else text


def may_be_clipped_answer(reading: Reading) -> bool:
    """A lone yes or no, too unsure to be believed on one reading."""
    return not believable_text(reading) and same_answer(reading, reading)


def is_a_doubtful_yes(reading: Reading) -> bool:
    """Believable, yet enough like no speech to need a second reading before it books anything."""
    return reading.no_speech >= _SURELY_SPEECH and is_a_yes(reading)


def is_a_yes(reading: Reading) -> bool:
    return hear_consent(believable_text(reading)) is Consent.YES


def same_answer(one: Reading, other: Reading) -> bool:
    """Whisper makes something else of a cough each time that it reads one."""
    words = {" ".join(_words(each.text)) for each in (one, other)}
    spoken = max(one.no_speech, other.no_speech) < _CLIPPED_NO_SPEECH
    return spoken and any(words <= answer for answer in _ANSWERS)


def as_answer(text: str) -> str:
    """After a yes-or-no question, an opening "Now" is a "No". Nothing is rounded to a yes."""
    return "No." if _words(text) in (["now"], ["know"]) else re.sub(r"^Now,", "No,", text)


def _words(text: str) -> list[str]:
    return re.findall(r"[\w'\u0900-\u0963]+", text.lower())
