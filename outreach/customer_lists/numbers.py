"""The phone numbers in a list, whatever a spreadsheet has done to them."""

import re
from collections.abc import Iterator

from phonenumbers import PhoneNumberMatcher

from ori.files.spreadsheets import Row, Unreadable, whole_number
from ori.language.phone_numbers import as_e164, valid_number
from outreach.customer_lists.columns import Layout, is_mobile

# Google puts this between the values in one cell.
SEVERAL = ":::"
_BETWEEN_NUMBERS = re.compile(rf"{SEVERAL}|;(?!ext)|\||, |,(?=[+(]|\d{{4}}|\d{{3}}[- ])| / | or ")
_NOT_A_PHONE = re.compile(r"\b(?:fax|pager)\b", re.I)
_FAX = re.compile(r"\b(?:fax|pager)\b:?[^a-z,;|]*", re.I)


def read_number(cell: str, region: str) -> str:
    if not cell:
        raise Unreadable("it has no phone number")
    typed = whole_number(cell)
    # What a spreadsheet does to a number that it takes for a quantity.
    if re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3}){3,}(?:[.,]00?)?|\d{7,}[.,]00?", cell):
        typed = re.sub(r"\D", "", re.sub(r"[.,]00?$", "", cell))
    among_words = [match.raw_string for match in PhoneNumberMatcher(typed, region)]
    if len(among_words) > 1:
        raise Unreadable(f'"{cell[:60]}" holds more than one number')
    typed = among_words[0] if among_words else typed
    # It may also have dropped the plus.
    number = valid_number(typed, region) or (
        len(typed) > 10 and typed.isdigit() and valid_number(f"+{typed}")
    )
    if not number:
        raise Unreadable(f'"{cell[:60]}" is not a full phone number')
    if number.extension:
        raise Unreadable(f'"{cell[:60]}" has an extension, which cannot be texted')
    return as_e164(number)


def typed_numbers(row: Row, header: list[str], layout: Layout) -> Iterator[str]:
    """Each number in a row as it was written, mobiles first."""
    labelled = [
        (f"{header[i]} {row.whole.get(label, '') if label is not None else ''}", row.whole[i])
        for i, label in layout.phones.items()
        if i in row.whole
    ]
    for label, cell in sorted(labelled, key=lambda each: not is_mobile(each[0])):
        if not _NOT_A_PHONE.search(label):
            pieces = _BETWEEN_NUMBERS.split(_FAX.sub("|", cell[:500]))
            yield from (each.strip() for each in pieces if re.search(r"\d\D*\d", each))


def numbers_in(typed: str, region: str) -> list[str]:
    """Caller ID shows no extension, so one is dropped."""
    try:
        return [read_number(typed, region)]
    except Unreadable:
        if found := [as_e164(each.number) for each in PhoneNumberMatcher(typed, region)]:
            return found
        raise
