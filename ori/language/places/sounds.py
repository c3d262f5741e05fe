"""Which known place a misheard name was, going by how English spellings sound on a phone."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from ori.language.places.addresses import STREET_TYPES

ALIKE = 82
CLEAR_LEAD = 4

_RESPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"\bst\b\.?", "saint"),
        (r"\bkn", "n"),
        (r"\bwr", "r"),
        (r"er\b", "a"),
        (r"(?<=[^aeiou])le\b", "el"),
        (r"(?<=[aeiou])gh|(?<=[^aeiou\W])e\b|[^a-z]", ""),
        (r"(?<=[aeiou])r(?![aeiouyr])", ""),
        (r"ph", "f"),
        (r"t?ch|sh|dg|g(?=[ei])|j", "J"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"x", "ks"),
        (r"c", "k"),
        (r"(?<=.)h|(?<=[aeiou])w(?![aeiou])", ""),
        (r"(?<=.)y", "i"),
        (r"(.)\1+", r"\1"),
    )
]
# A phone line loses what tells these apart.
_BLURRED = str.maketrans("bdgvmeiou", "ptkfnaaaa")


def likeness(one: str, other: str) -> float:
    """From 0 to 100."""
    (sharp, blurred), (other_sharp, other_blurred) = _sound(one), _sound(other)
    return (fuzz.ratio(sharp, other_sharp) + 2 * fuzz.ratio(blurred, other_blurred)) / 3


def sounds_like(heard: str, known: Iterable[str]) -> str:
    """The one of `known` that `heard` could well be, or "" if none is or two are."""
    ranked = sorted(((likeness(heard, each), each) for each in set(known)), reverse=True)
    (best, name), (second, _) = [*ranked, (0, ""), (0, "")][:2]
    return name if best >= ALIKE and best - second >= CLEAR_LEAD else ""


class SoundIndex:
    """For picking from thousands of names, which `likeness` is too slow to go through."""

    def __init__(self, names: Iterable[str]) -> None:
        self._blurred = {name: _sound(name)[1] for name in names}

    def closest(self, heard: str, most: int) -> list[str]:
        found = process.extract(_sound(heard)[1], self._blurred, scorer=fuzz.ratio, limit=10 * most)
        return sorted((name for *_, name in found), key=lambda name: -likeness(heard, name))[:most]


def with_known_words(text: str, known: Sequence[str]) -> str:
    """`text` with the word or two that sound most like a known word put right, if any do."""
    words = re.findall(r"[\w']+", text)[:30]
    runs = [" ".join(words[at : at + length]) for length in (1, 2) for at in range(len(words))]
    # Short words sound like too many others.
    alike = [
        (likeness(run, word), run, word)
        for word in known
        for run in runs
        if len(word) > 4 and _sound(run)[1] == _sound(word)[1]
    ]
    _, run, word = max(alike, default=(0, "", ""))
    return text.replace(run, word, 1)


def street_parts(street: str) -> tuple[str, str]:
    """The name, and what follows it: "Queen Street West" is "Queen" and "Street West"."""
    words = street.split()
    kinds = [at for at, word in enumerate(words) if at and word.lower() in STREET_TYPES]
    cut = kinds[-1] if kinds else len(words)
    return " ".join(words[:cut]), " ".join(words[cut:])


def known_street(heard: str, streets: Sequence[str]) -> str:
    """`heard` with its name as a known street of that kind has it, or as it is."""
    name, ending = street_parts(heard)
    if re.search(r"\d", name):
        return heard
    known = [street_parts(each) for each in streets]
    if not ending:
        # "Bath her straight" has lost its Street, so it is compared whole.
        return heard if name in dict(known) else sounds_like(heard, streets) or heard
    kind = ending.split()[0]
    alike = sounds_like(name, (each for each, rest in known if rest.split()[:1] in ([kind], [])))
    return f"{alike or name} {ending}"


@lru_cache(maxsize=4096)
def _sound(name: str) -> tuple[str, str]:
    sound = name.lower()
    for spelling, respelling in _RESPELLINGS:
        sound = spelling.sub(respelling, sound)
    return sound, re.sub(r"(.)\1+", r"\1", sound.translate(_BLURRED))
