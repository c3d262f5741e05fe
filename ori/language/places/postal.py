"""An address written as on an envelope, read by usaddress.

Its model knows odd streets and towns ("Water Market", "Isle Of Palms") from their shape. It labels
any text as an address, though, so it is given nothing that was spoken or that has talk around it.
"""

import re
from typing import NamedTuple

import usaddress

from ori.language.ordinary_words import PARTICLES
from ori.language.places.streets import DIRECTIONS, STREET_TYPES
from ori.language.places.towns import is_only_a_region, is_place_word

_ENVELOPE = re.compile(r"(?P<door>[NSEW]?\d[^,]{3,80}), (?P<town>[^,\d]{3,40}?)\.?")


class Written(NamedTuple):
    number: str
    street: str
    unit: str
    town: str


def read_written(text: str) -> Written | None:
    """The parts of "12 Some Street, Some Town", if `text` is that and no more."""
    envelope = _ENVELOPE.fullmatch(text := text.strip())
    words = set(text.split()) - PARTICLES
    if not envelope or any(word.islower() and word.isalpha() for word in words):
        return None
    town = envelope["town"]
    if not is_place_word(town.split()[-1]) or is_only_a_region(town):
        return None
    parts: dict[str, list[str]] = {"AddressNumber": [], "StreetName": [], "OccupancyIdentifier": []}
    for word, label in usaddress.parse(text)[: -len(town.split())]:
        part = next((each for each in parts if label.startswith(each)), "")
        if part:
            parts[part].append(_written_out(word.strip(","), label))
    number, street, unit = (" ".join(words) for words in parts.values())
    if flat := re.fullmatch(r"(\w+)-(\d\d+)", number):
        unit, number = flat.groups()
    return Written(number, street, unit.strip("# "), town) if number and street else None


def _written_out(word: str, label: str) -> str:
    table = DIRECTIONS if label.endswith("Directional") else STREET_TYPES
    return word if label == "StreetName" else table.get(word.lower().replace(".", ""), word)
