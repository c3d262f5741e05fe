"""The words on events, and whether they are those of a copy. Files are read confined."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenants.scheduling.calendars.components import Component, calendars_in


class Wording(NamedTuple):
    uid: str
    title: str
    description: str

    def is_copy_of(self, original: "Wording") -> bool:
        """A paste gets a new id, and its owner may reword the title or clear the description."""
        if original.uid in self.uid or original.uid in self.description:
            return True
        title = _words(original.title)
        return bool(title) and f" {title} " in f" {_words(self.title)} "


def description_in(document: bytes) -> str:
    return next((each.text("DESCRIPTION") for each in _events(document)), "")


def copies_in(documents: Sequence[bytes], original: Wording) -> list[str]:
    found = (
        Wording(event.text("UID"), event.text("SUMMARY"), event.text("DESCRIPTION"))
        for document in documents
        for event in _events(document)
        if event.word("STATUS") != "CANCELLED"
    )
    return [each.uid for each in found if each.is_copy_of(original)]


def _events(document: bytes) -> Iterator[Component]:
    for calendar in calendars_in(document):
        yield from calendar.of_kind("VEVENT")


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
