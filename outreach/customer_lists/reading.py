"""A file of customers, as entries that are ready to compare with what is on file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from ori.files.spreadsheets import MAX_MB, Row, Unreadable, read_table
from outreach.customer_lists.columns import HEADER, Layout
from outreach.customer_lists.numbers import SEVERAL, numbers_in, typed_numbers
from outreach.customer_lists.refusals import Marks, questions_about, unheeded
from outreach.customer_lists.vcards import is_vcard, read_vcards

LONGEST = {"name": 200, "company": 200, "address": 500}
MOST_NUMBERS = MOST_EMAILS = 10
_SURNAME_FIRST = re.compile(
    r"([^,\d]+), (?!(?:inc|ltd|llc|llp|corp|co|jr|sr|ii|iii|md|phd)\b)([^,\d]+)", re.I
)


@dataclass
class Entry(Marks):
    company: str = ""
    # Mobiles first.
    numbers: list[str] = field(default_factory=list)
    email: str = ""
    address: str = ""
    # Why the row cannot be used, and what was left out of one that can.
    problem: str = ""
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CustomerList:
    entries: list[Entry]
    unused_columns: list[str]

    @property
    def questions(self) -> dict[str, list[Marks]]:
        return questions_about(self.entries)


def read_customers(data: bytes, *, region: str) -> CustomerList:
    """Raises Unreadable if the file as a whole cannot be used."""
    if len(data) > MAX_MB * 2**20:
        raise Unreadable(f"it is too large: the limit is {MAX_MB} MB")
    is_cards = is_vcard(data)
    table = (
        read_vcards(data) if is_cards else read_table(data, HEADER, required=["who"], whole=True)
    )
    header, layout = table.header, Layout.of(table.header)
    if not (layout.phones or layout.emails or layout.addresses):
        raise Unreadable(
            'its header, which must be near the top, lacks "phone", "email" or "address"'
        )
    entries = [_entry(row, header, layout, region) for row in table.rows]
    for problem in table.problems:
        _, line, cause = problem.split(" ", 2)
        entries.append(Entry(int(line), problem=f"It {cause}."))
    filled = {i for row in table.rows for i in row.whole} - layout.used
    unused = unheeded((header[i] for i in sorted(filled)), entries)
    return CustomerList(sorted(entries, key=lambda each: each.line), unused)


def _entry(row: Row, header: list[str], layout: Layout, region: str) -> Entry:
    entry = Entry(row.line, company=_first(row, layout.names["company"]))
    entry.name = _name(row, layout, entry.company)
    entry.address = next(filter(None, (_address(row, parts) for parts in layout.addresses)), "")
    entry.read(row, header)

    faults = []
    for typed in typed_numbers(row, header, layout):
        try:
            entry.numbers += numbers_in(typed, region)
        except Unreadable as fault:
            faults.append(f"{str(fault)[:1].upper()}{str(fault)[1:]}.")
    entry.numbers = list(dict.fromkeys(entry.numbers))
    _take_email(entry, (row.whole[i] for i in layout.emails if i in row.whole))
    if faults and not entry.numbers:
        entry.problem = " ".join(faults)
    else:
        entry.problem, entry.remarks = _problem(entry), faults + entry.remarks
    return entry


def _problem(entry: Entry) -> str:
    for name, longest in LONGEST.items():
        if len(getattr(entry, name)) > longest:
            return f"Its {name} is longer than {longest} characters."
    if len(entry.numbers) > MOST_NUMBERS:
        return f"It has more than {MOST_NUMBERS} numbers."
    if not (entry.numbers or (entry.name and (entry.email or entry.address))):
        return "It needs a phone number, or a name with an email or address."
    return ""


def _first(row: Row, places: list[int]) -> str:
    cells = (row.whole[i].split(SEVERAL)[0].strip() for i in places if i in row.whole)
    return next(cells, "")


def _name(row: Row, layout: Layout, company: str) -> str:
    """A person's if there is one, and given name first, since that is how Ori greets them."""
    first, last, full, whole = (
        _first(row, layout.names[part]) for part in ("first_name", "last_name", "full_name", "name")
    )
    whole = full or whole
    if first and last:
        return f"{first} {last}"
    if (parts := _SURNAME_FIRST.fullmatch(whole)) and whole != company:
        return f"{parts[2]} {parts[1]}"
    if whole and (first or last) and (first or last) not in whole:  # As "Nom" beside "Prénom".
        return first or last if whole == company else " ".join(filter(None, [first, whole, last]))
    return whole or first or last or company


def _address(row: Row, parts: dict[str, list[int]]) -> str:
    cells = {part: _first(row, places) for part, places in parts.items()}
    street = cells["street_name"] or cells["street"]
    if not street:
        return cells["formatted"]
    if cells["house"] and not street.startswith(f"{cells['house']} "):
        street = f"{cells['house']} {street}"
    unit = f"Unit {cells['unit']}" if re.fullmatch(r"\d+\w?|\w", cells["unit"]) else cells["unit"]
    region = f"{cells['region']} {cells['postal_code']}".strip()
    given = street.casefold().split(", ")[1:]
    rest = (each for each in (unit, cells["town"], region) if each.casefold() not in given)
    return ", ".join(filter(None, [street, *rest]))


def _take_email(entry: Entry, cells: Iterable[str]) -> None:
    words = (word for cell in cells for word in re.split(r"[\s,;:<>|]+", cell))
    for typed in [word for word in words if "@" in word][:MOST_EMAILS]:
        try:
            validate_email(typed)
        except ValidationError:
            entry.remarks.append(f'"{typed[:60]}" is not an email address.')
        else:
            entry.email = entry.email or (typed if len(typed) <= 254 else "")
