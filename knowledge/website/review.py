"""A proposal as forms for its owner to correct, and the business that is made once they accept."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from knowledge.answering.customers.teaching import keep_answers
from knowledge.ingestion.sources import queue_embedding
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.draft import MAX_HEADING, Block, Draft, Paragraph
from knowledge.retrieval.postings import words
from knowledge.website.faq import LONGEST_ANSWER
from knowledge.website.findings import Found, Price, Proposal, Quote
from knowledge.website.prices import LONGEST_PRICE, MOST_PRICES, row_of
from knowledge.website.services import with_starting
from ori.booking.business import Booking, Service
from ori.booking.hours import write_hours
from ori.files.plaintext import tidy
from tenants import models
from tenants.console.new_business import BusinessForm, usual_for


class RowForm(forms.Form):
    """One proposed thing. Unticked or left empty, it is left out whatever it holds."""

    keep = forms.BooleanField(required=False, initial=True)

    def clean(self) -> dict[str, Any]:
        typed = [self[name].data for name in self.fields if name not in ("keep", "booking")]
        if not (self.cleaned_data.get("keep") and any(tidy(each or "") for each in typed)):
            self.errors.clear()
            return {"keep": False}
        given = {name: tidy(x) for name, x in self.cleaned_data.items() if isinstance(x, str)}
        for name, text in given.items():
            if self.fields[name].required and not words(text):
                self.add_error(name, "Write it in words or figures.")
        return self.cleaned_data | given


class ServiceForm(RowForm):
    name = forms.CharField(label="Service", max_length=100)
    booking = forms.ChoiceField(
        label="Way of booking", choices=models.Service.Booking, initial=Booking.BOOK.value
    )


class AnswerForm(RowForm):
    question = forms.CharField(max_length=MAX_HEADING - 1)
    answer = forms.CharField(max_length=LONGEST_ANSWER, widget=forms.Textarea({"rows": 2}))


class PriceForm(RowForm):
    item = forms.CharField(max_length=LONGEST_PRICE)
    price = forms.CharField(max_length=LONGEST_PRICE)
    note = forms.CharField(
        max_length=LONGEST_PRICE, required=False, widget=forms.TextInput({"placeholder": "Note"})
    )


class Rows:
    """The found things of one kind, and an empty row for one that was missed."""

    def __init__(
        self, form: type[RowForm], prefix: str, data: QueryDict | None, found: Sequence[Found[Any]]
    ) -> None:
        most = MOST_PRICES + 1
        factory = forms.formset_factory(form, max_num=most, absolute_max=most, validate_max=True)
        self.found = found
        self.formset = factory(data, prefix=prefix, initial=[asdict(x.value) for x in found])

    def __iter__(self) -> Iterator[tuple[RowForm, tuple[Quote, ...]]]:
        for index, form in enumerate(self.formset):
            yield form, self.found[index].quotes if index < len(self.found) else ()

    @property
    def kept(self) -> list[dict[str, Any]]:
        return [each.cleaned_data for each in self.formset if each.cleaned_data.get("keep")]


class Review:
    """The forms hold all that is saved, so they are accepted even if the proposal has expired."""

    def __init__(self, proposal: Proposal | None, data: QueryDict | None) -> None:
        self.business = BusinessForm(data, initial=_initial(proposal) if proposal else {})
        # A wrong zone would book every job at the wrong hour, so there is no default.
        zone: Any = self.business.fields["time_zone"]
        zone.choices = [("", "Choose one"), *zone.choices]
        self.services = Rows(ServiceForm, "services", data, proposal.services if proposal else [])
        self.answers = Rows(AnswerForm, "answers", data, proposal.answers if proposal else [])
        self.prices = Rows(PriceForm, "prices", data, proposal.prices if proposal else [])

    def is_valid(self) -> bool:
        formsets = [each.formset for each in (self.services, self.answers, self.prices)]
        return self.business.is_valid() & forms.all_valid(formsets)

    def accept(self) -> models.Tenant:
        named = {each["name"].casefold(): each for each in self.services.kept}
        own = [Service(each["name"], booking=Booking(each["booking"])) for each in named.values()]
        trade = self.business.template
        services = tuple(with_starting(own, trade.starting_services))
        with transaction.atomic():
            tenant = self.business.set_up(replace(trade, starting_services=services))
            if answers := {each["question"]: each["answer"] for each in self.answers.kept}:
                keep_answers(tenant, answers)
            if prices := [Price(x["item"], x["price"], x["note"]) for x in self.prices.kept]:
                _keep_prices(tenant, prices)
        return tenant


def _initial(proposal: Proposal) -> dict[str, Any]:
    found: dict[str, Found[Any] | None] = {
        "name": proposal.name,
        "region": proposal.region,
        "time_zone": proposal.time_zone,
        "service_area": proposal.area,
        "call_out_fee": proposal.call_out_fee,
    }
    initial = usual_for(proposal.trades.value if proposal.trades else []) | {"time_zone": ""}
    if proposal.hours:
        initial["hours"] = write_hours(proposal.hours.value)
    return initial | {name: each.value for name, each in found.items() if each}


def _keep_prices(tenant: models.Tenant, prices: Sequence[Price]) -> None:
    collection = Collection.objects.create(
        tenant=tenant, slug="prices", name="Prices", for_customers=True
    )
    rows: list[Block] = [
        Paragraph(f"{x.item}: {x.price}; {x.note}".rstrip("; "), is_fact=True, row=row_of(x))
        for x in prices
    ]
    save_texts(collection, [Draft("prices-from-the-website", "Prices", rows, is_record=True)])
    queue_embedding(collection)
