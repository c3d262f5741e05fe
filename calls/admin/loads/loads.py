from collections.abc import Iterable
from functools import cache
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import flatten
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import dateformat, timezone
from unfold.decorators import action, display

from calls.admin.loads.forms import AwardForm, RoundForm
from calls.admin.loads.pages import FreightAdmin
from calls.loads import awards, rounds
from calls.loads.export import workbook_of
from calls.loads.hours import INDIA, day_of
from calls.loads.importing import import_loads
from calls.loads.lanes import history_of, ladder_for
from calls.loads.quotes import quotes_for, unpriced
from calls.loads.sheets import LOADS
from calls.models import Award, Call, Load, Negotiation
from calls.negotiation.ladder import MOST_PAST_RATES, LadderError
from calls.negotiation.rupees import in_rupees
from calls.negotiation.state import Terms
from calls.telephony.dialling import begin_dialling, hold_up
from ori.net.downloads import download
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import form_page, posted

FACTS = (("origin", "destination"), ("truck", "tonnes"), ("goods", "loading_on"), "payment")
LADDER = ("anchor", "concession", "ceiling")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@admin.register(Load)
class LoadAdmin(FreightAdmin):
    place = Place(
        Section.FREIGHT,
        "local_shipping",
        70,
        hint="Add a load or import a sheet of them, then start a round of calls.",
    )
    layout, importer = LOADS, staticmethod(import_loads)
    list_display = [
        "lane",
        "loading_on",
        "truck",
        "goods",
        "state",
        "waiting_for",
        "quotes",
        "best",
        "reference",
    ]
    list_select_related = ["tenant"]
    search_fields = ["origin", "destination", "goods", "reference"]
    actions = ["export_selected"]
    actions_detail = ["start_round", "stop_round", "export", "call_off"]
    change_form_outer_before_template = "admin/calls/load/round.html"
    fieldsets = [
        (None, {"fields": [*FACTS, "reference"]}),
        (
            "Ladder",
            {
                "description": (
                    "Rupees for the whole trip. Leave all three empty to use the lane's history, "
                    "or enter only a ceiling. They are fixed when the first round starts."
                ),
                "fields": LADDER,
            },
        ),
    ]

    class Media:
        css = {"all": ["calls/quotes.css"]}

    def get_queryset(self, request: HttpRequest) -> Any:
        in_round = Q(negotiations__in_round=True)
        return (
            super()
            .get_queryset(request)
            .annotate(
                quoted=Count("negotiations__per_trip"),
                to_ring=Count("negotiations", filter=in_round),
                is_ringing=Exists(
                    Call.objects.filter(load=OuterRef("pk"), outbound=True, ended_at=None)
                ),
                next_call_at=Min("negotiations__next_call_at"),
                note=Max("negotiations__note", filter=in_round),
                lowest=Min("negotiations__total"),
                lowest_rate=Min("negotiations__per_trip", filter=Q(negotiations__confirmed=True)),
                awarded_rupees=Min("award__rupees"),
            )
            .order_by(*Load._meta.ordering or ())
        )

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed, held_up = super().get_changelist_instance(request), cache(hold_up)
        for load in listed.result_list:
            load.held_up = held_up(load.tenant) if load.to_ring else ""
        return listed

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*flatten(FACTS), *LADDER] if obj and obj.fixed_at else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A load that has been rung about is a record, and is called off instead."""
        return super().has_delete_permission(request, obj) and not (obj and obj.fixed_at)

    def has_work_permission(self, request: HttpRequest, object_id: Any) -> bool:
        still_open = Load.objects.filter(closed_at=None)
        return (
            self.may(request, self.editors, object_id) and still_open.filter(pk=object_id).exists()
        )

    def has_stop_permission(self, request: HttpRequest, object_id: Any) -> bool:
        ringing = Negotiation.objects.filter(in_round=True)
        return (
            self.has_work_permission(request, object_id) and ringing.filter(load=object_id).exists()
        )

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        open_loads = self.get_queryset(request).filter(
            closed_at=None, fixed_at__isnull=False, loading_on__gte=day_of(timezone.now())
        )
        return [
            Notice(f"The round for {load} has finished. Quotes: {load.quoted}.", _url(load))
            for load in open_loads.filter(to_ring=0)[:10]
        ]

    @display(ordering="origin")
    def lane(self, load: Load) -> str:
        return str(load)

    @display(
        description="Status",
        label={
            "Awarded": "success",
            "Ringing": "info",
            "Waiting": "warning",
            "To award": "warning",
        },
    )
    def state(self, load: Any) -> str:
        if load.closed_at:
            return "Awarded" if load.awarded_rupees else "Called off"
        if load.is_ringing:
            return "Ringing"
        return "Waiting" if load.to_ring else "To award" if load.quoted else "Open"

    @display(description="Why")
    def waiting_for(self, load: Any) -> str:
        if load.is_ringing or not load.to_ring:
            return ""
        due = load.next_call_at and dateformat.format(
            load.next_call_at.astimezone(INDIA), "D g:i A T"
        )
        return str(load.held_up or load.note or (f"Next call {due}" if due else ""))

    def quotes(self, load: Any) -> int:
        return int(load.quoted)

    @display(description="Best or awarded")
    def best(self, load: Any) -> str:
        if load.awarded_rupees:
            return in_rupees(load.awarded_rupees)
        if load.lowest:
            return f"{in_rupees(load.lowest)} in all"
        return f"{in_rupees(load.lowest_rate)} before extras" if load.lowest_rate else "-"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if load := context["original"]:
            context |= self._round(request, load)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/quotes/", guard(self.quotes_view), name="calls_load_quotes"),
            path("award/<int:pk>/", guard(self.award_view), name="calls_load_award"),
            *super().get_urls(),
        ]

    def quotes_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        load = get_object_or_404(Load, pk=pk)
        with timezone.override(load.tenant.zone):
            return render(request, "admin/calls/load/quotes.html", self._round(request, load))

    def award_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        negotiation = get_object_or_404(Negotiation, pk=pk)
        load, transporter = negotiation.load, negotiation.transporter
        if not self.has_change_permission(request, load):
            raise PermissionDenied
        form = AwardForm(posted(request), negotiation=negotiation)
        if form.is_valid():
            rupees = form.cleaned_data["rupees"]
            try:
                awards.award(negotiation, rupees=rupees, by=str(request.user), now=timezone.now())
            except awards.AlreadyClosed as error:
                messages.error(request, str(error))
            else:
                self.log_change(request, load, f"Awarded to {transporter} at {in_rupees(rupees)}.")
            return redirect(_url(load))
        notes = ["This cannot be undone. It ends the round and texts everyone who quoted."]
        terms = Terms(**negotiation.terms)
        if extras := terms.extras(negotiation.per_trip or 0):
            notes.append(f"Tolls and GST add {in_rupees(extras)} to the rate that they quoted.")
        if unknown := unpriced(terms):
            notes.append(f"They have not confirmed what {unknown} will add to the rate.")
        title = f"Award {load} to {transporter}?"
        return form_page(
            self, request, form, title=title, button="Award and tell them", notes=notes
        )

    @action(description="Start a round", permissions=["work"], icon="call")
    def start_round(self, request: HttpRequest, object_id: str) -> HttpResponse:
        load, now = Load.objects.get(pk=object_id), timezone.now()
        form = RoundForm(posted(request), load=load, now=now)
        if form.is_valid():
            try:
                added = rounds.start_round(load, form.cleaned_data["transporters"], now=now)
            except rounds.CannotStart as error:
                form.add_error(None, str(error))
            else:
                self.log_change(request, load, f"Started a round of {len(added)}.")
                begin_dialling(load.tenant_id)
                return redirect(_url(load))
        return form_page(
            self,
            request,
            form,
            title=f"Ring transporters about {load}",
            button="Start the round",
            problems=list(filter(None, [hold_up(load.tenant)])),
            notes=form.left_out,
        )

    @action(description="Stop the round", permissions=["stop"], icon="stop")
    def stop_round(self, request: HttpRequest, object_id: str) -> HttpResponse:
        load = Load.objects.get(pk=object_id)
        if request.method != "POST":
            notes = ["Calls under way finish, and transporters can still ring back."]
            title = f"Stop ringing about {load}?"
            return form_page(self, request, title=title, button="Stop", notes=notes)
        rounds.stop_round(load)
        self.log_change(request, load, "Stopped the round.")
        return redirect(_url(load))

    @action(description="Call off", permissions=["work"], icon="block")
    def call_off(self, request: HttpRequest, object_id: str) -> HttpResponse:
        load = Load.objects.get(pk=object_id)
        if request.method != "POST":
            title, button = f"Call off {load}?", "Call it off and tell those who quoted"
            return form_page(self, request, title=title, button=button)
        try:
            awards.call_off(load, now=timezone.now())
        except awards.AlreadyClosed as error:
            messages.error(request, str(error))
        else:
            self.log_change(request, load, "Called off.")
        return redirect(_url(load))

    @action(description="Export XLSX", permissions=["view"], icon="download")
    def export(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return _download([Load.objects.get(pk=object_id)], f"quotes-load-{int(object_id)}.xlsx")

    @admin.action(description="Export their quotes as XLSX", permissions=["change"])
    def export_selected(self, request: HttpRequest, loads: QuerySet[Load]) -> HttpResponse:
        return _download(loads, "quotes.xlsx")

    def _round(self, request: HttpRequest, load: Load) -> dict[str, Any]:
        rows = quotes_for(load)
        context = {
            "load": load,
            "rows": rows,
            "held_up": any(row.negotiation.in_round for row in rows) and hold_up(load.tenant),
            "award": Award.objects.filter(load=load).first(),
            "may_award": self.has_work_permission(request, load.pk),
            "history": history_of(load)[-MOST_PAST_RATES:],
        }
        try:
            return context | {"ladder": ladder_for(load)}
        except LadderError as error:
            return context | {"no_ladder": str(error)}


def _url(load: Load) -> str:
    return reverse("admin:calls_load_change", args=[load.pk])


def _download(loads: Iterable[Load], name: str) -> HttpResponse:
    return download(workbook_of(loads), name, XLSX)
