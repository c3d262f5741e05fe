"""Which column of a customer list holds what, under the headings that exports give them."""

import re
from dataclasses import dataclass
from typing import Self

from ori.files.spreadsheets import places_in

NAMES = {
    "name": "name, customer, client, full name, customer name, client name, contact, contact name, "
    "customer full name, display name, customer display name, primary contact, nom",
    "full_name": "full name, contact name, contact, primary contact",
    "first_name": "first name, given name, first, prénom, customer first name, client first name",
    "last_name": "last name, family name, surname, last, nom de famille, customer last name, "
    "client last name",
    "company": "company, company name, business, business name, organization, organisation, "
    "organization name, organization 1 name, entreprise",
}
# Best first: Ori offers the address as the place of the job, so a billing one comes late.
KINDS_OF_ADDRESS = (
    "service, property, site, job, , home, address 1, shipping, ship to, mailing, billing, "
    "bill to, business, work, other"
)
PARTS_OF_ADDRESS = {
    "street": "street, street 1, street address, street line 1, address line 1, address 1, "
    "line 1, address, addresses, full address, adresse, ",
    "house": "house number, street number, street no, civic number",
    "street_name": "street name",
    "unit": "street 2, street line 2, address line 2, address 2, line 2, extended address, "
    "unit, apt, suite",
    "town": "city, town, address city, ville",
    "region": "province, state, region, state province, province state, prov, address state",
    "postal_code": "postal code, zip, zip code, postcode, zip postal code, postal zip code, "
    "address zip, code postal",
    "formatted": "formatted",
}
# Enough to know a header by.
HEADER = {
    "who": [
        *", ".join(NAMES.values()).split(", "),
        *("phone", "phone number", "mobile", "mobile phone", "cell", "telephone"),
    ],
    "phone": ["phone", "phone number", "phone numbers", "mobile", "mobile phone", "main phone"],
    "email": ["email", "emails", "email address", "email 1 value"],
    "address": ["address", "street", "city", "billing address"],
}

_PHONE = re.compile(
    r"phone|mobile|\bcell|\btel\b|t[ée]l[ée]phone|^((home|work|contact|sms|text) )?number$"
)
_EMAIL = re.compile(r"\be ?mail|courriel")
# A column about a number or an address, or one that holds someone else's.
_NOT_THEIRS = re.compile(
    r"\b(label|type|ext|extension|fax|pager|assistants?|phonetic|display name|carrier|country|cc"
    r"|opt|opted|consent|status|not|no (phone|e ?mail)|unsubscribed?|marketing|verified|ok)\b"
)
_LABEL = re.compile(" (label|type)$")
_MOBILE = re.compile(r"mobile|cell|text|sms|iphone")


def words_of(text: str) -> str:
    """In lower case and single-spaced, with "DoNotText" and "do_not_text" taken apart."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", text))
    return " ".join(re.findall(r"[^\W_]+", parted.casefold()))


def is_mobile(label: str) -> bool:
    return bool(_MOBILE.search(label.casefold()))


@dataclass(frozen=True)
class Layout:
    """Places in the header."""

    names: dict[str, list[int]]
    # Each phone column, and the one that labels it in each row, as Google's do.
    phones: dict[int, int | None]
    emails: list[int]
    addresses: list[dict[str, list[int]]]

    @classmethod
    def of(cls, header: list[str]) -> Self:
        headings = [words_of(each) for each in header]
        theirs = {i: each for i, each in enumerate(headings) if not _NOT_THEIRS.search(each)}
        labels = {x.rpartition(" ")[0]: i for i, x in enumerate(headings) if _LABEL.search(x)}
        return cls(
            names=places_in(header, {name: each.split(", ") for name, each in NAMES.items()}),
            phones={
                i: labels.get(each.removesuffix(" value"))
                for i, each in theirs.items()
                if _PHONE.search(each)
            },
            emails=[i for i, each in theirs.items() if _EMAIL.search(each)],
            addresses=[
                places
                for kind in KINDS_OF_ADDRESS.split(", ")
                if any((places := _address(header, kind)).values())
            ],
        )

    @property
    def used(self) -> set[int]:
        parts = [self.names, *self.addresses]
        named = {i for part in parts for places in part.values() for i in places}
        labels = {i for i in self.phones.values() if i is not None}
        return named | labels | {*self.phones, *self.emails}


def _address(header: list[str], kind: str) -> dict[str, list[int]]:
    # "Bill to" alone heads an address, but "Service" or "Business" alone does not.
    is_one_alone = kind in ("ship to", "bill to", "property")
    headings = {
        part: [f"{kind} {each}" for each in names.split(", ") if each or is_one_alone]
        for part, names in PARTS_OF_ADDRESS.items()
    }
    return places_in(header, headings)
