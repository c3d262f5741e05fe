"""Between a value in the file and a value in one of the console's forms."""

from datetime import time
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Choices

from ori.booking.hours import Shift, hours_by_days, read_hours, write_hours
from ori.language.words import WEEKDAYS
from tenants.business_file.entries import Entry, plainly, quoted, suggestion
from tenants.console.forms import ListInput


def as_typed(entry: Entry, field: forms.Field) -> Any:
    """What someone would put in this field, or None if the entry has been refused."""
    match field:
        case forms.BooleanField():
            return entry.truth()
        case forms.ModelChoiceField():
            return _rows_named(entry, field)
        case forms.ChoiceField():
            return _choice(entry, field)
        case ListInput() if not entry.is_text:
            return texts(entry)
    return entry.text()


def as_written(value: Any, field: forms.Field) -> Any:
    match field, value:
        case forms.ModelMultipleChoiceField(), _:
            return sorted(row.slug for row in value.all())
        case forms.ModelChoiceField(), _:
            return value and value.slug
        case ListInput() as several, _:
            return several.written(value)
        case forms.DecimalField(), _:
            return Decimal(value)
        case _, Choices():
            return value.value
        case _, time():
            return f"{value:%H:%M}"
    return value


def texts(entry: Entry) -> list[str] | None:
    items = entry.items()
    return None if items is None else list(filter(None, (item.text() for item in items)))


def shifts_in(entry: Entry) -> list[Shift] | None:
    """From {mon-fri: 08:00-17:00, sat: 9-1}, or from one line as in the console."""
    members = [entry] if entry.is_text else entry.members()
    if members is None:
        return None
    shifts: list[Shift] = []
    lines: dict[int, int] = {}
    before = len(entry.report.mistakes)
    for member in members:
        if (times := member.text()) is None:
            continue
        days = "" if member is entry else member.key
        if days and not times:
            member.refuse('Give its hours, as "08:00-12:00, 13:00-17:00", or write closed.')
            continue
        try:
            shifts += read_hours(f"{days} {times}")
        except ValueError as error:
            member.refuse(str(error))
            continue
        named = {each.weekday for each in read_hours(days)}
        if again := named & lines.keys():
            day = min(again)
            member.refuse(f"{WEEKDAYS[day].title()} already has hours, on line {lines[day]}.")
        lines |= dict.fromkeys(named, member.line)
    is_read = len(entry.report.mistakes) == before
    return sorted(shifts, key=lambda each: (each.weekday, each.opens)) if is_read else None


def hours_typed(entry: Entry) -> str | None:
    shifts = shifts_in(entry)
    if shifts == [] and entry.node.value and not (entry.is_text and not entry.text()):
        # Left empty, a technician's hours would mean every hour.
        entry.refuse("That leaves no hours at all.")
        return None
    return None if shifts is None else write_hours(shifts)


def hours_written(stored: str) -> dict[str, str] | str:
    try:
        return hours_by_days(read_hours(stored))
    except ValueError:
        return stored  # Saved past the forms. Import will name its line.


def _choice(entry: Entry, field: forms.ChoiceField) -> str | None:
    if not (typed := entry.text()):
        return typed
    choices = [(str(value), str(label)) for value, label in field.choices if value]  # type: ignore[union-attr,misc]
    known = {plainly(words): value for value, label in choices for words in (value, label)}
    if plainly(typed) not in known:
        entry.refuse(f"{quoted(typed)} is not a choice. {suggestion(plainly(typed), known)}")
    return known.get(plainly(typed))


def _rows_named(entry: Entry, field: "forms.ModelChoiceField[Any]") -> Any:
    """Rows that the file does not hold, by their slugs. On another server they may be missing."""
    if (slugs := texts(entry)) is None or field.queryset is None:
        return None
    found = dict(field.queryset.filter(slug__in=slugs).values_list("slug", "pk"))
    for slug in slugs:
        if slug not in found:
            kind = field.queryset.model._meta.verbose_name
            entry.note(f"This business has no {kind} {quoted(slug)}, so it is left out.")
    if isinstance(field, forms.ModelMultipleChoiceField):
        return list(found.values())
    if len(slugs) > 1:
        entry.refuse("Name only one.")
    return next(iter(found.values()), "")
