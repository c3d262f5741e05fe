"""Reads lists of loads, transporters and past rates as people keep them. No database."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Any

from calls.negotiation.rupees import FEWEST_RUPEES, MOST_RUPEES, MOST_TONNES
from ori.files.spreadsheets import (
    Row,
    Table,
    Unreadable,
    days_come_first,
    read_date,
    read_table,
    whole_number,
    written_out,
)
from ori.language.phone_numbers import as_e164, valid_number
from outreach.customer_lists.refusals import Marks, unheeded

LANE = {
    "origin": ["From", "Origin", "Source", "Pickup", "Loading point", "From city"],
    "destination": ["To", "Destination", "Drop", "Delivery", "Unloading point", "To city"],
    "truck": ["Truck", "Truck type", "Vehicle", "Vehicle type", "Gaadi"],
}


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, list[str]]
    required: tuple[str, ...]

    @property
    def has_dates(self) -> bool:
        return not {"date", "loading_on"}.isdisjoint(self.columns)

    def describe(self) -> str:
        needed = ", ".join(self.columns[name][0] for name in self.required)
        rest = ", ".join(
            each[0] for name, each in self.columns.items() if name not in self.required
        )
        return f"CSV or XLSX with the columns {needed}. It may also have {rest}."


LOADS = Layout(
    {
        **LANE,
        "tonnes": ["Weight", "Tonnes", "Tons", "MT", "Weight MT", "Weight in tonnes", "Tonnage"],
        "goods": ["Goods", "Material", "Commodity", "Cargo", "Product"],
        "loading_on": ["Loading date", "Date", "Pickup date", "Load date", "Dispatch date"],
        "payment": ["Payment", "Payment terms"],
        "reference": ["Reference", "Ref", "Load ID", "Load no", "Indent no", "Order no"],
        "anchor": ["Anchor", "First offer"],
        "concession": ["Concession", "Second offer"],
        "ceiling": ["Ceiling", "Max rate", "Maximum rate", "Budget"],
    },
    (*LANE, "tonnes", "goods", "loading_on"),
)
TRANSPORTERS = Layout(
    {
        "name": ["Name", "Transporter", "Transporter name", "Company", "Vendor"],
        "phone": ["Phone", "Mobile", "Phone number", "Mobile number", "Mobile no", "Contact no"],
        "consent": ["Consent", "Agreed to calls", "Opt in", "Opted in"],
        "notes": ["Notes", "Remarks", "Comments"],
    },
    ("name", "phone"),
)
RATES = Layout(
    {
        **LANE,
        "rupees": ["Rate", "Freight", "Amount", "Rate per trip", "Freight amount", "Price"],
        "date": ["Date", "Trip date", "Loading date", "Dispatch date"],
        "transporter": ["Transporter", "Transporter name", "Vendor", "Carrier"],
    },
    (*LANE, "rupees", "date"),
)

# Whole rupees grouped in thousands or in lakhs, then any paise.
AMOUNT = re.compile(
    r"(?P<whole>\d+|\d{1,3}(?P<mark>[,. '’])(?:\d{2,3}(?P=mark))*\d{3})(?:[.,](?P<paise>\d\d?))?"
)
CURRENCY = re.compile(r"₹|\binr|inr\b|\brs\.?|rs\b|rupees|/[-=]$")
PRICES = ("rupees", "anchor", "concession", "ceiling")
PER_UNIT = re.compile(
    r"(?:\bper|/)\W*(?:metric )?(?:t|mt|ton(?:ne)?|kg|km|qtl|quintal)s?\b|\bpmt\b"
)
OTHER_UNIT = re.compile(r"\b(?:lbs?|pounds?|qtls?|quintals?)\b")
SCALED = re.compile(r"(\d+(?:\.\d+)?) ?(k|l|lakhs?|lacs?)")
WEIGHT = re.compile(r"(?P<number>[\d., ]+?) ?(?:(?P<kilos>kgs?)|mts?|t|tons?|tonnes?)?\.?")
ANSWERS = {
    **dict.fromkeys(["yes", "y", "true", "1", "haan", "हाँ", "✓"], True),
    **dict.fromkeys(["no", "n", "false", "0", "nahi", "नहीं"], False),
}


@dataclass
class Sheet:
    """Each row's values by its line number, with no entry for an empty cell."""

    rows: dict[int, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    # The numbers that it says not to contact.
    opted_out: set[str] = field(default_factory=set)


def read_sheet(data: bytes, layout: Layout, *, day_first: bool | None = None) -> Sheet:
    """Raises Unreadable for the file as a whole. A bad row becomes a problem, and is left out."""
    table = read_table(
        data, layout.columns, required=layout.required, whole="phone" in layout.columns
    )
    for heading in (each for name in PRICES for each in table.headings.get(name, [])):
        if PER_UNIT.search(heading.casefold()):
            raise Unreadable(f'the column "{heading[:40]}" must hold rupees for the whole trip')
    weights = " ".join(table.headings.get("tonnes", [])).casefold()
    if OTHER_UNIT.search(weights):
        raise Unreadable("the column of weights must hold tonnes or kilograms")
    shown = days_come_first(
        row.cells.get("loading_on") or row.cells.get("date", "") for row in table.rows
    )
    a_date = partial(read_date, day_first=day_first if shown is None else shown)
    readers: dict[str, Callable[[str], Any]] = {
        **dict.fromkeys(PRICES, read_rupees),
        **dict.fromkeys(["loading_on", "date"], a_date),
        "tonnes": _read_kilos
        if re.fullmatch(r"weight \((in )?kgs?\.?\)", weights)
        else read_tonnes,
        "phone": read_phone,
        "consent": read_answer,
    }
    marked = [_marks(row, table) for row in table.rows]
    sheet = Sheet(problems=table.problems, unused_columns=unheeded(table.unused_columns, marked))
    for row, marks in zip(table.rows, marked, strict=True):
        try:
            if marks.refusals:
                sheet.opted_out.add(read_phone(row.cells["phone"]))
                row.cells["consent"] = ""
            elif marks.doubts and ANSWERS.get(row.cells["consent"].casefold()):
                heading, cell = next(iter(marks.doubts.items()))
                doubt = f'"{cell}" under "{heading}" may mean "do not call"'
                raise Unreadable(f"{doubt}: clear that cell or their consent")
            elif not any(row.cells.values()):
                continue
            for name in layout.required:
                if not row.cells[name]:
                    raise Unreadable(f'"{layout.columns[name][0]}" is empty')
            cells = {name: text for name, text in row.cells.items() if text}
            sheet.rows[row.line] = {name: readers.get(name, str)(cells[name]) for name in cells}
        except Unreadable as error:
            sheet.problems.append(f"line {row.line}: {error}")
    return sheet


def _marks(row: Row, table: Table) -> Marks:
    marks = Marks(row.line)
    marks.read(row, table.header)
    return marks


def read_rupees(text: str) -> int:
    bare = written_out(CURRENCY.sub("", text.casefold()).strip())
    if scaled := SCALED.fullmatch(bare):
        rupees = round(Decimal(scaled[1]) * (1000 if scaled[2] == "k" else 100_000))
    elif amount := AMOUNT.fullmatch(bare):
        # "42.000" is not forty-two rupees, as no trip costs that.
        rupees = round(Decimal(re.sub(r"\D", "", amount["whole"]) + f".{amount['paise'] or 0}"))
    else:
        raise Unreadable(f'"{text[:40]}" is not one amount in rupees for the whole trip')
    if not FEWEST_RUPEES <= rupees <= MOST_RUPEES:
        raise Unreadable(f'"{text[:40]}" is not a likely price for a whole trip')
    return rupees


def read_tonnes(text: str) -> Decimal:
    weight = WEIGHT.fullmatch(" ".join(map(written_out, text.casefold().split())))
    if weight and weight["kilos"] and (kilos := AMOUNT.fullmatch(weight["number"])):
        tonnes = Decimal(re.sub(r"\D", "", kilos["whole"])) / 1000
    elif weight and re.fullmatch(r"\d{1,3}(\.\d{1,20}|,\d\d?)?", weight["number"]):
        tonnes = Decimal(weight["number"].replace(",", "."))
    else:
        tonnes = Decimal(0)
    if not 0 < tonnes <= MOST_TONNES:
        raise Unreadable(f'"{text[:40]}" is not a weight in tonnes: write "kg" after kilograms')
    return round(tonnes, 2)


def _read_kilos(text: str) -> Decimal:
    return read_tonnes(f"{text} kg" if text[-1].isdigit() else text)


def read_phone(text: str) -> str:
    """A number with no country code is Indian."""
    number = valid_number(re.sub(r"(?<=\d{10})[.,]0+$", "", whole_number(text)), "IN")
    if number is None or number.extension:
        raise Unreadable(f'"{text[:40]}" is not one full phone number')
    return as_e164(number)


def read_answer(text: str) -> bool:
    if text.casefold() not in ANSWERS:
        raise Unreadable(f'consent must be "yes" or "no", not "{text[:40]}"')
    return ANSWERS[text.casefold()]
