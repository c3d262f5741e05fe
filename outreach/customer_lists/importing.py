"""Compares a list with the customers on file, and saves the difference.

It only adds. No detail on file is replaced, no consent is recorded and no opt-out is lifted.
"""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef

from ori.net.downloads import csv_of
from outreach.compliance.consent import opt_out
from outreach.customer_lists.columns import words_of
from outreach.customer_lists.reading import CustomerList, Entry
from outreach.customer_lists.refusals import Answers
from outreach.models import Suppression
from tenants.models import Contact, Identity, Tenant
from tenants.models.locks import one_at_a_time

DETAILS = ("name", "phone", "email", "address", "notes")
AT_ONCE = 500
# With one name and one address. More would make a list of placeholders slow to compare.
MOST_ALIKE = 20


class Result(StrEnum):
    NEW = "new"
    COMPLETED = "completed"
    MATCHED = "matched"
    SKIPPED = "skipped"


@dataclass
class Verdict:
    entry: Entry
    result: Result
    remarks: list[str]
    opts_out: bool = False


@dataclass(eq=False)
class _Customer:
    contact: Contact
    numbers: list[str] = field(default_factory=list)
    # The row that adds them, if they are not on file.
    line: int | None = None
    as_read: list[str] = field(default_factory=list)


class Plan:
    """What importing would do. Making one saves nothing."""

    def __init__(
        self, tenant: Tenant, listed: CustomerList, answers: Answers | None = None
    ) -> None:
        self.tenant = tenant
        self._by_number: dict[str, _Customer] = {}
        self._by_detail: defaultdict[str, list[_Customer]] = defaultdict(list)
        # Each with the numbers that they gain.
        self._changed: dict[_Customer, list[str]] = {}
        self._read_file()
        matches = [self._place(entry) for entry in listed.entries]
        self.verdicts = [verdict for verdict, _ in matches]
        self.to_opt_out: set[str] = set()
        # Last, so that it covers whichever numbers other rows have given the same customer.
        for verdict, customer in matches:
            entry = verdict.entry
            said = entry.obeyed(answers or {})
            if said and (numbers := {*entry.numbers, *(customer.numbers if customer else ())}):
                heading, cell = next(iter(said.items()))
                verdict.opts_out = True
                verdict.remarks.append(f"Never to be texted, as {heading} says “{cell}”.")
                self.to_opt_out |= numbers
        already = Suppression.objects.filter(tenant=tenant).values_list("number", flat=True)
        self.to_opt_out -= set(already)

    @property
    def counts(self) -> Counter[Result]:
        return Counter(each.result for each in self.verdicts)

    @property
    def changes_anything(self) -> bool:
        return bool(self._changed or self.to_opt_out)

    def __str__(self) -> str:
        parts = [f"{self.counts[each]:,} {each}" for each in Result if self.counts[each]]
        stopped = sum(each.opts_out for each in self.verdicts)
        ending = f"; {stopped:,} not to be texted" if stopped else ""
        return f"{', '.join(parts) or 'No rows'}{ending}."

    def as_csv(self) -> str:
        columns = ["Line", "Result", "Name", "Numbers", "Email", "Address", "Remarks"]
        return csv_of(columns, map(_cells, self.verdicts))

    def save(self) -> bool:
        """A few at a time, as bookings wait for the lock. False if the plan has gone stale."""
        changed = list(self._changed)
        for start in range(0, len(changed), AT_ONCE):
            with one_at_a_time(self.tenant):
                if not self._save(changed[start : start + AT_ONCE]):
                    return False
        return True

    def _save(self, customers: list[_Customer]) -> bool:
        as_read = {each.contact.pk: each.as_read for each in customers if each.line is None}
        rows = Contact.objects.filter(pk__in=as_read).values_list("pk", *DETAILS)
        identities = [
            Identity(tenant=self.tenant, contact=each.contact, value=number)
            for each in customers
            for number in self._changed[each]
        ]
        taken = Identity.objects.filter(
            tenant=self.tenant, kind=Identity.Kind.PHONE, value__in=[x.value for x in identities]
        )
        if taken.exists() or {pk: details for pk, *details in rows} != as_read:
            return False
        Contact.objects.bulk_create(
            [each.contact for each in customers],
            update_conflicts=True,
            update_fields=DETAILS,
            unique_fields=["id"],
        )
        Identity.objects.bulk_create(identities)
        return True

    def _read_file(self) -> None:
        theirs = Identity.objects.filter(contact=OuterRef("pk"), kind=Identity.Kind.PHONE)
        contacts = Contact.objects.filter(tenant=self.tenant).order_by("pk")
        for contact in contacts.annotate(numbers=ArraySubquery(theirs.values("value"))):
            as_read = [getattr(contact, name) for name in DETAILS]
            customer = _Customer(contact, contact.numbers, as_read=as_read)
            self._by_number |= dict.fromkeys(customer.numbers, customer)
            self._index(customer)

    def _index(self, customer: _Customer) -> None:
        contact = customer.contact
        for detail in filter(None, [contact.phone, contact.email, contact.address]):
            alike = self._by_detail[_key(contact.name, detail)]
            if len(alike) < MOST_ALIKE and customer not in alike:
                alike.append(customer)

    def _place(self, entry: Entry) -> tuple[Verdict, _Customer | None]:
        if entry.problem:
            return Verdict(entry, Result.SKIPPED, [entry.problem]), None
        customer = self._match(entry)
        free = [each for each in entry.numbers if each not in self._by_number]
        remarks = [
            f"{number} is already {owner.contact}’s, and stays so."
            for number in entry.numbers
            if (owner := self._by_number.get(number)) and owner is not customer
        ] + entry.remarks
        if customer is None and entry.numbers and not free:
            return Verdict(entry, Result.SKIPPED, remarks), None
        if customer is None:
            customer = _Customer(Contact(tenant=self.tenant), line=entry.line)
            self._fill(customer, entry, free)
            if not free:
                remarks.append("With no number, Ori cannot recognise them.")
            return Verdict(entry, Result.NEW, remarks), customer

        contact, given = customer.contact, _details(entry, free)
        kept = [
            f"Keeps the {name} “{getattr(contact, name)}”."
            for name in ("name", "email", "address")
            if given[name] and _plain(getattr(contact, name)) not in ("", _plain(given[name]))
        ]
        added = self._fill(customer, entry, free)
        said = [f"The same customer as line {customer.line}."] if customer.line else []
        said += [f"Adds {', '.join(added)}."] if added else []
        result = Result.COMPLETED if added else Result.MATCHED
        return Verdict(entry, result, said + kept + remarks), customer

    def _match(self, entry: Entry) -> _Customer | None:
        """By number, or else by name and another detail."""
        owners = [self._by_number[each] for each in entry.numbers if each in self._by_number]
        found = [each for each in owners if _may_be_one(each.contact.name, entry.name)]
        if not found and (len(owners) < len(entry.numbers) or not entry.numbers):
            details = filter(None, [*entry.numbers, entry.email, entry.address])
            alike = (x for each in details for x in self._by_detail.get(_key(entry.name, each), ()))
            # Anyone can give any name and email, so those never join two callers' numbers.
            found = [each for each in alike if not (each.numbers and entry.numbers)]
        return min(found, key=lambda each: len(_gaps(each.contact, entry, [])), default=None)

    def _fill(self, customer: _Customer, entry: Entry, free: list[str]) -> list[str]:
        """Says what was added."""
        gaps = _gaps(customer.contact, entry, free)
        for name, value in gaps.items():
            setattr(customer.contact, name, value)
        customer.numbers += free
        self._by_number |= dict.fromkeys(free, customer)
        if gaps or free:
            self._changed.setdefault(customer, []).extend(free)
            self._index(customer)
        return [*(f"the {'company' if x == 'notes' else x}" for x in gaps if x != "phone"), *free]


def import_customers(
    tenant: Tenant, listed: CustomerList, answers: Answers, *, source: str, now: datetime
) -> Plan:
    first = plan = Plan(tenant, listed, answers)
    while True:
        for number in sorted(plan.to_opt_out):
            opt_out(tenant, number, reason=f"Marked in {source[:100]}", now=now)
        if plan.save():
            return first
        # One of them has just rung or been edited. What is already saved will match.
        plan = Plan(tenant, listed, answers)


def _details(entry: Entry, free: list[str]) -> dict[str, str]:
    notes = f"Company: {entry.company}" if entry.company not in ("", entry.name) else ""
    values = entry.name, next(iter(free), ""), entry.email, entry.address, notes
    return dict(zip(DETAILS, values, strict=True))


def _gaps(contact: Contact, entry: Entry, free: list[str]) -> dict[str, str]:
    given = _details(entry, free)
    return {name: value for name, value in given.items() if value and not getattr(contact, name)}


def _key(name: str, detail: str) -> str:
    return f"{_plain(name)}|{_plain(detail)}"


def _plain(text: str) -> str:
    bare = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return words_of("".join(bare).casefold())


def _may_be_one(first: str, second: str) -> bool:
    """As "Dana" and "Dana Okafor" may. Two names on one number are often a household."""
    one, other = set(_plain(first).split()), set(_plain(second).split())
    return one <= other or other <= one


def _cells(verdict: Verdict) -> list[object]:
    entry, remarks = verdict.entry, " ".join(verdict.remarks)
    numbers = ", ".join(entry.numbers)
    return [entry.line, verdict.result, entry.name, numbers, entry.email, entry.address, remarks]
