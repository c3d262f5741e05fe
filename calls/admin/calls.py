"""The list of calls, and the page of one."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import numpy as np
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe

from calls.models import Call, Emergency, Turn
from calls.models.calls import LEFT_A_MESSAGE
from calls.studio.forms import full_number
from calls.studio.panels import panel_context, shown
from calls.voice.dispatch import CannotTakeOver, take_over
from ori.dialogue.outcomes import Disposition
from ori.net import downloads
from tenants.accounts.access import OWNERS, Visitor, holds_role
from tenants.admin.base import ReadOnlyAdmin, local_time, two_lines
from tenants.console.corrections import SPOKEN, correct
from tenants.console.navigation import Place, Section
from tenants.customers.contacts import find_contact

_CAN_BE_REACHED = ~Q(caller_number="") | Q(result__has_key="phone")
_WANTED_SOMETHING = Q(result__has_any_keys=["name", "phone", "address", "job"]) | ~Q(trouble="")
_REAL = Q(is_test=False)

KINDS = {
    "live": ("Live", Q(ended_at=None)),
    "booked": ("Bookings", _REAL & Q(disposition__in=[Disposition.BOOKED, Disposition.MOVED])),
    "messages": ("Messages", _REAL & LEFT_A_MESSAGE),
    "leads": (
        "Leads who hung up",
        _REAL & Q(disposition=Disposition.ABANDONED) & _CAN_BE_REACHED & _WANTED_SOMETHING,
    ),
    "tests": ("Tests", ~_REAL),
}


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, title) for name, (title, _) in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        kind = KINDS.get(self.value() or "")
        return queryset.filter(kind[1]) if kind else queryset


class FollowUpFilter(admin.SimpleListFilter):
    title = "follow-up"
    parameter_name = "follow_up"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("due", "Not followed up"), ("done", "Followed up")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        if not self.value():
            return queryset
        return queryset.filter(followed_up_at__isnull=self.value() == "due")


def known_numbers(call: Call) -> list[str]:
    """The business's own people whom this call may be put through to, likeliest first."""
    tenant = call.tenant
    prefetch_related_objects([tenant], "number_set")
    named = tenant.transfer_set.values_list("number", flat=True)
    on_call = [*tenant.on_rota(call.started_at), *tenant.on_call_numbers]
    numbers = [tenant.transfer_target, *on_call, *tenant.dispatch, *named]
    return [number for number in dict.fromkeys(numbers) if call.may_ring(number)]


def take_over_as(user: Visitor, call: Call, typed: str) -> str:
    """The business pays for the call, so only those who set its numbers may ring a new one."""
    number = full_number(typed, call.tenant.region)
    if not number:
        raise CannotTakeOver("Enter the full number of the phone to ring.")
    if number not in known_numbers(call) and not holds_role(user, OWNERS, call.tenant_id):
        raise CannotTakeOver("Choose one of the business's transfer, on-call or dispatch numbers.")
    return take_over(call, number=number)


STAGES = {
    "waiting": "End of speech",
    "recognition": "Recognition",
    "dialogue": "Dialogue",
    "speech": "Voice",
}


@dataclass(frozen=True)
class Stage:
    name: str
    median: int
    p95: int


@dataclass(frozen=True)
class Timings:
    turns: int
    median: int
    stages: list[Stage]


def stage_times(turns: QuerySet[Turn]) -> Timings:
    timed = list(turns.exclude(stage_ms={}).order_by().values_list("stage_ms", flat=True))
    stages = [
        Stage(name, _percentile(taken, 50), _percentile(taken, 95))
        for key, name in STAGES.items()
        if (taken := [each[key] for each in timed if key in each])
    ]
    return Timings(len(timed), _percentile([sum(each.values()) for each in timed], 50), stages)


def _percentile(values: list[float], rank: int) -> int:
    return round(np.percentile(values, rank, method="inverted_cdf")) if values else 0


_SEARCHED_DETAILS = ("name", "phone", "email", "address", "job", "notes", "access", "site_name")
SEARCHED = ["caller_number", *(f"result__{each}" for each in _SEARCHED_DETAILS)]


@admin.register(Call)
class CallAdmin(ReadOnlyAdmin):
    place = Place(
        Section.CALLS,
        "call",
        10,
        hint="Every call lands here with its transcript. Make a test call to see one.",
    )
    list_display = [local_time("started_at"), "caller", "outcome", "about", "length", "channel"]
    list_filter = [KindFilter, FollowUpFilter, "disposition", "channel", "started_at"]
    list_before_template = "admin/calls/call/list_before.html"
    search_fields = SEARCHED
    fields = ["started_at"]
    actions = ["mark_followed_up"]

    class Media:
        css = {"all": ["calls/console.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Call]:
        return super().get_queryset(request).defer("state")

    @admin.display(ordering="caller_number")
    def caller(self, call: Call) -> str:
        if call.is_freight:
            return two_lines(call.result.get("transporter", ""), call.caller_number or "Studio")
        number = call.result.get("phone") or call.caller_number or "Number withheld"
        return two_lines(call.result.get("name", ""), number)

    @admin.display(ordering="disposition")
    def outcome(self, call: Call) -> str:
        outcome = call.disposition if call.ended_at else "live"
        label = outcome.replace("_", " ")
        if call.is_test:
            outcome, label = "test", f"test, {label}"
        return format_html(
            '<span class="ori"><span class="tag {}">{}</span></span>', outcome, label
        )

    @admin.display(description="result")
    def about(self, call: Call) -> str:
        if call.is_freight:
            return two_lines(call.result.get("load", "Freight"), call.result.get("rate", ""))
        job = call.result.get("job") or call.result.get("notes") or call.get_trouble_display()
        details = [shown(call, "starts_at"), shown(call, "address"), call.voicemail and "Voicemail"]
        return two_lines(Truncator(job).chars(70), " · ".join(str(d) for d in details if d))

    def length(self, call: Call) -> str:
        if not call.ended_at:
            return "-"
        minutes, seconds = divmod(round((call.ended_at - call.started_at).total_seconds()), 60)
        return f"{minutes}:{seconds:02}"

    @admin.action(description="Mark as followed up", permissions=["work"])
    def mark_followed_up(self, request: HttpRequest, calls: QuerySet[Call]) -> None:
        count = calls.filter(followed_up_at=None).update(followed_up_at=timezone.now())
        messages.success(request, f"{count} call{pluralize(count)} marked as followed up.")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> Any:
        kinds = [("", "All"), *((name, title) for name, (title, _) in KINDS.items())]
        context = {"kinds": kinds, "showing": request.GET.get("show", ""), "live": live_calls()}
        return super().changelist_view(request, context | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        call: Call = context["original"]
        context |= panel_context(call) | {
            "length": self.length(call),
            "emergency": Emergency.objects.filter(call=call).first(),
            "may_work": self.has_work_permission(request, call),
            "may_teach": self.may(request, OWNERS, call),
            "timings": stage_times(call.turns.all()),
            "customer": call.caller_number and find_contact(call.tenant, call.caller_number),
            "needs_following_up": Call.objects.filter(
                KINDS["messages"][1], pk=call.pk, followed_up_at=None
            ).exists(),
            "known_numbers": known_numbers(call),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        audio = guard(self.audio_view)
        return [
            path("live/", guard(self.live_view), name="calls_call_live"),
            path("correct/<int:turn_id>/", guard(self.correct_view), name="calls_call_correct"),
            path("<uuid:pk>/take-over/", guard(self.take_over_view), name="calls_call_take_over"),
            path("<uuid:pk>/recording.wav", audio, {"kind": "recording"}, "calls_call_recording"),
            path("<uuid:pk>/voicemail.wav", audio, {"kind": "voicemail"}, "calls_call_voicemail"),
            *super().get_urls(),
        ]

    def live_view(self, request: HttpRequest) -> HttpResponse:
        return render(request, "admin/calls/call/live.html", {"live": live_calls()})

    def correct_view(self, request: HttpRequest, turn_id: int) -> HttpResponse:
        turn = get_object_or_404(Turn.objects.exclude(heard=""), pk=turn_id, call__load=None)
        back = reverse("admin:calls_call_change", args=[turn.call_id])
        return correct(request, turn, turn.heard, SPOKEN, back=back)

    @method_decorator(require_POST)
    def take_over_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        call = get_object_or_404(Call, pk=pk)
        if not self.has_work_permission(request, call):
            raise PermissionDenied
        try:
            number = take_over_as(request.user, call, request.POST.get("number", ""))
        except CannotTakeOver as refusal:
            messages.error(request, str(refusal))
        else:
            self.log_change(request, call, f"Took the call over on {number}.")
            messages.success(request, f"Ori is telling the caller, and will then ring {number}.")
        return redirect("admin:calls_call_change", pk)

    @method_decorator(require_safe)
    def audio_view(self, request: HttpRequest, pk: UUID, kind: str) -> HttpResponseBase:
        return downloads.serve(request, getattr(get_object_or_404(Call, pk=pk), kind), "audio/wav")


def live_calls() -> QuerySet[Call]:
    return (
        Call.objects.filter(ended_at=None, is_test=False)
        .select_related("tenant")
        .defer("state")[:24]
    )
