"""One row's address, whether it is in one column or in several."""

import re
from functools import lru_cache
from typing import NamedTuple

from ori.files.addresses.spelling import (
    has_a_type,
    house_numbers,
    is_only_a_type,
    street_name,
    town_name,
)
from ori.language.ordinary_words import capitalised
from ori.language.places.addresses import find_address
from ori.language.places.towns import is_only_a_region

# Statistics Canada gives a province as a number.
_PROVINCES = {
    spelling: each.split("/")[0].strip().upper()
    for each in """nl/10/newfoundland and labrador, pe/11/prince edward island, ns/12/nova scotia,
        nb/13/new brunswick, qc/24/quebec/québec, on/35/ontario/ont, mb/46/manitoba,
        sk/47/saskatchewan, ab/48/alberta, bc/59/british columbia, yt/60/yukon,
        nt/61/northwest territories, nu/62/nunavut""".split(",")  # noqa: SIM905
    for spelling in [part.strip() for part in each.split("/")]
}
_UNIT = re.compile(
    r"(?:\b(?:unit|apartment|apt|suite|flat)\b\.? ?#?|\bste\.? (?=\d)|(?<!hwy )(?<!highway )#) ?\w+"
    r"|\b(?:\w+ floor|basement|bsmt)\b|(?<=,) ?(?:upper|lower|rear)(?=,|$)",
    re.I,
)
_AFTER_THE_TOWN = re.compile(
    r"(?:[ ,]+(?:[a-z]\d[a-z] ?\d[a-z]\d|(?<=[a-z]{2}[ ,])\d{5}(?:-\d{4})?|canada|usa))+$", re.I
)
_NUMBER_FIRST = re.compile(
    r"[ ,-]*(?:\w{1,5} ?- ?(?=\d))?(\d{1,6}(?:-?[a-z]| 1/2| ?½)?)[ ,]+(?=\w)(.*)", re.I
)


class Door(NamedTuple):
    numbers: tuple[str, ...]
    street: str
    town: str
    municipality: str
    region: str


def door_of(cells: dict[str, str]) -> Door:
    if "None" in cells.values():  # How Toronto writes an empty cell.
        cells = {part: "" if text == "None" else text for part, text in cells.items()}
    number, name, town = cells["number"], cells["street"], cells["town"]
    whole, region = cells["address"], region_code(cells["region"])
    if whole.isdecimal() or (name and " " not in whole):  # Toronto's older files.
        number, whole = number or whole, ""
    is_one_column = not (number or cells["type"]) and name[:1].isdigit()
    if is_one_column or (whole and not (name and number)):
        house, street, place = _split(name if is_one_column else whole)
        # Beside a whole address, "Number" is more likely a phone's or a row's.
        number, town = house or number, town or place
        name = street if is_one_column or not name else name
    for part in (cells["type before"], cells["before"]):
        if name and part and not _has(name, part):
            name = f"{part} {name}"
    if not number.endswith(cells["suffix"]):
        number = f"{number} {cells['suffix']}"
    street = street_name(name, cells["type"], cells["direction"], french=region == "QC")
    municipality = town_name(cells["municipality"])
    return Door(house_numbers(number), street, town_name(town), municipality, region)


def region_code(text: str) -> str:
    return _PROVINCES.get(text.lower().strip(" ."), text.upper())[:40].strip()


def _has(name: str, prefix: str) -> bool:
    return f" {prefix.lower()} " in f" {name.lower()}" or name.lower().startswith(
        f"{prefix[0].lower()} "
    )


def _split(address: str) -> tuple[str, str, str]:
    """The number, street and town of "5-42 Elm St, Toronto, ON M4C 1A1"."""
    text = _AFTER_THE_TOWN.sub("", _UNIT.sub("", address[:300])).strip(" ,")
    numbered = _NUMBER_FIRST.fullmatch(text)
    if numbered and not is_only_a_type(numbered[2].partition(",")[0]):
        return numbered[1], *_street_and_town(numbered[2], is_numbered=True)
    return "", *_street_and_town(text, is_numbered=bool(numbered))


@lru_cache(maxsize=50_000)
def _street_and_town(text: str, *, is_numbered: bool) -> tuple[str, str]:
    street, *places = [part.strip() for part in text.split(",") if part.strip(" -")] or [""]
    places = [place for place in places if not _is_a_region(place)]
    if not (is_numbered or has_a_type(street)):
        return "", ""  # Such as a post office box, or a remark.
    found = (
        None if places else find_address(f"100 {capitalised(street.lower().split())}", asked=True)
    )
    if found and found.address.town:
        return found.address.street, found.address.town
    words = places[0].split() if places else []
    has_region = len(words) > 1 and _is_a_region(words[-1])
    return street, " ".join(words[:-1] if has_region else words)


def _is_a_region(text: str) -> bool:
    return is_only_a_region(text) or is_only_a_region(text.upper())
