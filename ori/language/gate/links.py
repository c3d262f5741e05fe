"""Web and email addresses, written or spelled out."""

import re

from ori.language.gate.figure import Figure, Rule, figure
from ori.language.words import vocabulary

_SPOKEN_MARKS = (
    (re.compile(r" ?[\[(](?:dot|\.)[\])] ?|(?<!on the) (?:dot|डॉट|डाट) (?=\w)"), "."),
    (re.compile(r" ?\. ?(?=(?:com|org)\b)| \. (?=[a-z]{2,3}\b)"), "."),
    (re.compile(r" ?[\[(]at[\])] ?| at (?:the rate(?: of)?|sign) | @ (?=[a-z])"), "@"),
    (re.compile(r" (?:forward )?slash "), "/"),
)
_LINK = re.compile(
    r"[a-z]://|(?:^|[^a-z])www|@[a-z]|[\w-]{2}\.(?:[a-z]{2}|कॉम|इन)|[a-z]\.(?:co|me|com|ly|org)\b"
)
_TITLE = re.compile(r"(?:mrs?|ms|dr|st|rs)\.[a-z]+")
_LEADS_TO_A_SITE = vocabulary(
    "us online website site page it more is are available found book look out form them details"
)


def links(reading: str) -> tuple[list[Figure], str]:
    """The addresses in a line, and the line without them."""
    for spoken, mark in _SPOKEN_MARKS:
        reading = spoken.sub(mark, reading)
    found: list[Figure] = []
    rest: list[str] = []
    for word in reading.split():
        address = word.strip("\"'()<>[].,;:!?")
        if not _LINK.search(address) or _TITLE.fullmatch(address):
            rest.append(word)
            continue
        address = re.sub(r"^(?:https?://|mailto:)?(?:www\.)?", "", address).rstrip("/")
        meanings = [("link", address)]
        if len(rest) > 1 and rest[-1] == "at" and "@" not in address:
            mailbox = ("link", f"{rest[-2]}@{address}")
            is_site = rest[-2] in _LEADS_TO_A_SITE or word.startswith(("http", "www"))
            meanings = [*meanings, mailbox] if is_site or "/" in address else [mailbox]
        found.append(figure(Rule.LINK, *meanings, implies=(("link", address),)))
        rest.append(",")
    return found, " ".join(rest)
