"""Gathering rows into streets, and cutting them down to a service area."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ori.files.addresses.rows import Door, door_of, region_code
from ori.files.addresses.unpacking import files_in, rows_in
from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable
from ori.files.spreadsheets import NoHeader, Row
from ori.language.ordinary_words import folded
from ori.language.places.districts import known_place, served_town

MOST_STREETS = 100_000
MOST_NUMBERS = 3_000_000
MOST_EXAMPLES = 5
MOST_PLACES_COUNTED = 50_000

OUTSIDE = "outside the service area"
OTHER_REGION = "in another province or state"
NO_TOWN = "with no town, in a file that is mostly of other places"
NO_STREET = "with no street"
UNREADABLE = "that could not be read"
DAMAGED = "it is damaged, cut short or locked: download or save it again"


@dataclass
class Listing:
    # The house numbers of each street and town, in order.
    streets: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    rows: int = 0
    # How many rows, by cause.
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    # The first few lines that could not be read.
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        numbers = sum(map(len, self.streets.values()))
        return (
            f"Read {_counted(self.rows, 'row')}: {_counted(len(self.streets), 'street')} and "
            f"{_counted(numbers, 'house number')}.{self.losses}"
        )

    @property
    def losses(self) -> str:
        causes = (f"{_counted(n, 'row')} {cause}" for cause, n in self.left_out.most_common())
        return f" Left out {'; '.join(causes)}." if self.left_out else ""


def read_addresses(files: Sequence[Path], *, area: Sequence[str], region: str = "") -> Listing:
    """Raises Unreadable if any file cannot be used, or if no street comes of them."""
    megabytes = sum(each.stat().st_size for each in files) / 2**20
    allowance = Allowance(cpu_s=round(30 + 12 * megabytes), memory_mb=1024, result_mb=128)
    try:
        return confined(allowance, gather, [each.resolve() for each in files], [*area], region)
    except ReaderFailed as error:
        raise Unreadable(DAMAGED) from error


def gather(files: Sequence[Path], area: Sequence[str], region: str) -> Listing:
    gathering = _Gathering(tuple(area), region_code(region))
    for path in files:
        try:
            gathering.read(path)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Unreadable(_about(path, files, DAMAGED)) from None
        except Unreadable as problem:
            raise Unreadable(_about(path, files, str(problem))) from None
    return gathering.finish()


def _about(path: Path, files: Sequence[Path], problem: str) -> str:
    return f"{path.name}: {problem}" if len(files) > 1 else problem


class _Streets:
    """It stops growing when it is too large to be a list, so memory is bounded."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, str], set[str]] = {}
        self.rows = self.size = 0

    @property
    def is_full(self) -> bool:
        return len(self.numbers) > MOST_STREETS or self.size > MOST_NUMBERS

    def add(self, door: Door, town: str) -> None:
        self.rows += 1
        if not self.is_full:
            known = self.numbers.setdefault((door.street, town), set())
            self.size -= len(known)
            known.update(door.numbers)
            self.size += len(known)


class _Gathering:
    def __init__(self, area: tuple[str, ...], region: str) -> None:
        self.area, self.region, self.listing = area, region, Listing()
        self.placed, self.townless = _Streets(), _Streets()
        self.outside, self.regions = Counter[str](), Counter[str]()
        self.skipped: list[str] = []

    def read(self, path: Path) -> None:
        refusals, has_a_list = [], False
        with path.open("rb") as file:
            for name, member in files_in("", file):
                try:
                    self._take(name, rows_in(member))
                    has_a_list = True
                except NoHeader as refusal:  # Archives come with notes and tables of other things.
                    refusals.append(f"{name}: {refusal}" if name else str(refusal))
                    self.skipped.append(name)
        if not has_a_list:
            raise Unreadable(refusals[0])

    def _take(self, name: str, rows: Iterable[Row | str]) -> None:
        listing = self.listing
        for row in rows:
            listing.rows += 1
            if cause := UNREADABLE if isinstance(row, str) else self._keep(door_of(row.cells)):
                listing.left_out[cause] += 1
            if isinstance(row, str) and len(listing.problems) < MOST_EXAMPLES:
                listing.problems.append(f"{name}: {row}" if name else row)

    def _keep(self, door: Door) -> str:
        """Returns why not, if it is left out."""
        town = door.town or door.municipality
        if not door.street:
            return NO_STREET
        if self.region and door.region not in ("", self.region):
            return OTHER_REGION
        if town and self.area:
            if not (served := _served_as(door.town, door.municipality, self.area)):
                if town in self.outside or len(self.outside) < MOST_PLACES_COUNTED:
                    self.outside[town] += 1
                return OUTSIDE
            town = served
        if town and door.region and len(self.regions) < MOST_PLACES_COUNTED:
            self.regions[door.region] += 1
        (self.placed if town else self.townless).add(door, town)
        if self.placed.is_full:
            raise _too_many()
        return ""

    def finish(self) -> Listing:
        listing, lost, kept = self.listing, self.listing.left_out, self.placed.numbers
        if self.townless.rows and lost[OUTSIDE] + lost[OTHER_REGION] > self.placed.rows + 1000:
            lost[NO_TOWN] = self.townless.rows
        elif self.townless.is_full:
            raise _too_many()
        else:
            kept |= self.townless.numbers
        listing.streets = {key: sorted(kept[key], key=_in_order) for key in sorted(kept)}
        if self.outside:
            listing.notes.append(f"Outside the service area: {_commonest(self.outside)}.")
        if len(self.regions) > 1:
            listing.notes.append(
                f"The rows kept are in several provinces or states: {_commonest(self.regions)}. "
                "Name one to keep only its rows."
            )
        if self.skipped:
            listing.notes.append(f"No addresses in: {_commonest(Counter(self.skipped), False)}.")
        if not kept or lost[UNREADABLE] > listing.rows / 2:
            why = " ".join([listing.losses, *listing.notes, *listing.problems[:1]]).strip(" .")
            raise Unreadable(f"it gives no list of streets. {why or 'It has no rows'}")
        return listing


@lru_cache(maxsize=50_000)
def _served_as(town: str, municipality: str, area: tuple[str, ...]) -> str:
    """The name to list the row's town under, or "" if it is outside the area."""
    if not municipality or _is_served(municipality, area):
        return town if _is_served(town, area) else municipality
    # A postal town may be the one named in the area. A district's namesake elsewhere is not.
    others = [each for each in area if _plain(each) != _plain(town)]
    is_a_district = known_place(town) and served_town(town, [x for x in others if known_place(x)])
    return town if len(others) < len(area) and not is_a_district else ""


def _is_served(town: str, area: tuple[str, ...]) -> bool:
    """By name, and not by sound as on a call: a national file has a Trent as well as a Toronto."""
    if any(_plain(town) == _plain(each) for each in area):
        return bool(town)
    known = [each for each in area if known_place(each)]
    # A file may say Toronto of a street in Scarborough.
    is_wider = any(served_town(each, [town]) for each in known)
    return bool(known_place(town)) and (is_wider or bool(served_town(town, known)))


def _plain(town: str) -> str:
    return re.sub(r"\W", "", re.sub(r"\bsainte?\b", "st", folded(known_place(town) or town)))


def _in_order(number: str) -> tuple[int, str]:
    return int(re.split(r"\D", number)[0]), number


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _commonest(counts: Counter[str], with_counts: bool = True) -> str:
    top = counts.most_common(MOST_EXAMPLES)
    named = ", ".join(f"{name} ({count:,})" if with_counts else name for name, count in top)
    return named + (f" and {len(counts) - len(top):,} more" if len(counts) > len(top) else "")


def _too_many() -> Unreadable:
    return Unreadable(
        f"it has more than {MOST_STREETS:,} streets or {MOST_NUMBERS:,} house numbers: "
        "set or narrow the service area, or use a file of your own towns"
    )
