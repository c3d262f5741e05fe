"""Which town a district is part of: Streetsville is in Mississauga, and Leaside in Toronto."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from rapidfuzz import fuzz, process

from ori.language.ordinary_words import folded

# Above the likeness of different places a letter apart, such as Brooklin and Brooklyn.
_MISSPELLED = 90
_AROUND_A_NAME = re.compile(r"^(?:(?:downtown|midtown|uptown|central|the|(?:city|town) of) )+")
_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def served_town(town: str, towns: Sequence[str]) -> str:
    """The entry of `towns` that `town` is, or is a district of, or ""."""
    if match := match_town(town, towns):
        return match
    close = process.extractOne(_key(town), list(_PLACES), scorer=fuzz.ratio)
    places = [_PLACES[close[0]]] if close and close[1] >= _MISSPELLED else []
    while places := [wider for place in places for wider in _PART_OF.get(_key(place), ())]:
        if match := next(filter(None, (match_town(place, towns) for place in places)), ""):
            return match
    return ""


def match_town(town: str, towns: Sequence[str]) -> str:
    """The entry of `towns` that `town` names, allowing for a misheard letter, or ""."""
    key = _key(known_place(town) or town)
    keys = [_key(known_place(each) or each) for each in towns]
    if key and key in keys:
        return towns[keys.index(key)]
    # A place in its own right is no mishearing of another: Milton is not Hamilton.
    others = {at: each for at, each in enumerate(keys) if key not in _PLACES or each not in _PLACES}
    if (match := process.extractOne(key, others, scorer=fuzz.ratio)) and match[1] >= 85:
        return towns[match[2]]
    # Recognisers keep consonants better than vowels or spaces: "Interanto" is "in Toronto".
    sound = _consonants(key)
    alike = (
        towns[at]
        for at, each in others.items()
        if sound in (_consonants(each), _consonants(f"in {each}"))
    )
    return next(alike, "") if len(sound) >= 4 else ""


def known_place(name: str) -> str:
    """The full spelling of a listed town or district ("Scarboro" is Scarborough), or ""."""
    return _PLACES.get(_key(name), "")


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    words = " ".join(re.findall(r"\w+", folded(name[:80]).replace("'", "")))
    return re.sub(r"\b(?:sainte?|ste)\b", "st", _AROUND_A_NAME.sub("", words))


@lru_cache(maxsize=4096)
def _consonants(key: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouyh\W]", "", key))


def _pairs(table: str) -> Iterator[tuple[str, str]]:
    for heading, names in _DATA[table].items():
        yield from ((name.strip(), heading) for name in names.split(","))


def _wider_places() -> dict[str, list[str]]:
    wider: dict[str, list[str]] = {}
    for district, town in _pairs("districts"):
        wider.setdefault(_key(district), []).append(town)
    return wider


_PART_OF = _wider_places()
_PLACES = {
    **{_key(name): name for pair in _pairs("districts") for name in pair},
    **{_key(name): name for name, _ in _pairs("other")},
    **{_key(name): full for short, full in _pairs("short_spellings") for name in (short, full)},
}
