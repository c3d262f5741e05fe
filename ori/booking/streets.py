"""The streets that a business knows of, to check a spoken address against."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from rapidfuzz import fuzz

from ori.language.places.addresses import Address
from ori.language.places.districts import served_town
from ori.language.places.sounds import CLEAR_LEAD, SoundIndex, likeness, street_parts
from ori.language.spelling import letters_of

MOST_ALIKE = 40
CLOSE, VERY_CLOSE = 78, 86


class Listing(StrEnum):
    """What the list says of an address."""

    FOUND = "found"
    NO_STREET = "no_street"
    NO_NUMBER = "no_number"
    OTHER_TOWN = "other_town"


@dataclass(frozen=True)
class Street:
    name: str
    town: str = ""
    # Between commas, as a city has half a million of them. Empty if any number will do.
    numbers: str = ""

    def has(self, number: str) -> bool:
        door = number.rstrip("ABCDEFGH")
        return not self.numbers or any(
            f",{each}," in f",{self.numbers}," for each in (number, door)
        )

    def is_in(self, town: str) -> bool:
        """People name the city or its district, whichever the list has."""
        if not (town and self.town):
            return True
        return bool(served_town(town, [self.town]) or served_town(self.town, [town]))


class StreetList:
    """A street's name here is without its kind: Queen, for Queen Street West."""

    def __init__(self, streets: Iterable[Street] = ()) -> None:
        self._named: dict[str, list[Street]] = defaultdict(list)
        for street in streets:
            self._named[_key(street_parts(street.name)[0])].append(street)
        self._sounds = SoundIndex(street_parts(each[0].name)[0] for each in self._named.values())

    def __bool__(self) -> bool:
        return bool(self._named)

    def alike(self, heard: Address) -> list[str]:
        """The names that it might have been, likest first, of streets that have such a door."""
        name = street_parts(heard.street)[0]
        names = self._sounds.closest(name, MOST_ALIKE)
        return [each for each in names if self._with_door(each, heard)]

    def look_up(self, heard: Address, *, exactly: bool = False) -> tuple[Listing, Address]:
        """The address comes back with its street as the list writes it, if the list has that."""
        name, ending = street_parts(heard.street)
        if _key(name) not in self._named and _key(heard.street) in self._named:
            name, ending = heard.street, ""  # "The King's Way" is The Kingsway.
        if _key(name) not in self._named:
            name = "" if exactly else self._meant(heard)
        if not name:
            return Listing.NO_STREET, heard
        name = street_parts(self._named[_key(name)][0].name)[0]
        heard = replace(heard, street=f"{name} {ending}".strip())
        doors = self._with_door(name, heard)
        here = [each for each in doors if each.is_in(heard.town)]
        if not here:
            return Listing.OTHER_TOWN if doors else Listing.NO_NUMBER, heard
        streets, towns = {each.name for each in here}, {each.town for each in here}
        street = streets.pop() if len(streets) == 1 else heard.street
        town = heard.town or (towns.pop() if len(towns) == 1 else "")
        return Listing.FOUND, replace(heard, street=street, town=town)

    def _meant(self, heard: Address) -> str:
        """Said or spelled. If its number was misheard too, the name must be that much closer."""
        name = street_parts(heard.street)[0]
        for door, least in ((heard, CLOSE), (replace(heard, number=""), VERY_CLOSE)):
            scores = {
                each: max(likeness(name, each), fuzz.ratio(_key(name), _key(each)))
                for each in self.alike(door)
            }
            best, second = [*sorted(scores.values(), reverse=True), 0, 0][:2]
            if best >= least and best - second >= CLEAR_LEAD:
                return max(scores, key=scores.__getitem__)
        return ""

    def _with_door(self, name: str, heard: Address) -> list[Street]:
        """People leave the "Street" or the "West" unsaid, but do not say another."""
        said = street_parts(heard.street)[1].split()
        return [
            street
            for street in self._named.get(_key(name), ())
            if street_parts(street.name)[1].split()[: len(said)] == said
            and (not heard.number or street.has(heard.number))
        ]


def _key(name: str) -> str:
    return letters_of(name) + "".join(filter(str.isdigit, name))
