from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

from calls.admin.filters import KINDS, KindFilter
from calls.admin.take_over import known_numbers, take_over_as
from calls.models import Call, Emergency
from calls.studio.panels import panel_context, shown
from calls.voice.dispatch import CannotTakeOver
from tenants.admin.base import ReadOnlyAdmin, local_time
from tenants.navigation import Notice, Place, Section


@admin.register(Call)
class CallAdmin(ReadOnlyAdmin):
    place = Place(Section.WORK, "call", 10)
    list_display = [local_time("started_at"), "caller", "outcome", "about", "length", "channel"]
    list_filter = [KindFilter, "disposition", "channel", "started_at"]
    list_before_template = "admin/calls/call/list_before.html"
    search_fields = [
        "caller_number",
        "result__name",
        "result__phone",
        "result__address",
        "result__job",
    ]
    fields = ["started_at"]

    class Media:
        css = {"all": ["calls/panels.css", "calls/console.css"]}

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        recent = Call.objects.filter(started_at__gt=timezone.now() - timedelta(days=1))
        url = reverse("admin:calls_call_changelist")
        return [
            Notice(f"{KINDS[kind][0]} in the last day: {count}", f"{url}?show={kind}")
            for kind in ["messages", "leads"]
            if (count := recent.filter(KINDS[kind][1]).count())
        ]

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
            "known_numbers": known_numbers(call),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        audio = guard(self.audio_view)
        return [
            path("live/", guard(self.live_view), name="calls_call_live"),
            path("<uuid:pk>/take-over/", guard(self.take_over_view), name="calls_call_take_over"),
            path("<uuid:pk>/recording.wav", audio, {"kind": "recording"}, "calls_call_recording"),
            path("<uuid:pk>/voicemail.wav", audio, {"kind": "voicemail"}, "calls_call_voicemail"),
            *super().get_urls(),
        ]

    def live_view(self, request: HttpRequest) -> HttpResponse:
        return render(request, "admin/calls/call/live.html", {"live": live_calls()})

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
        audio = getattr(get_object_or_404(Call, pk=pk), kind)
        if not audio:
            raise Http404
        try:
            # WhiteNoise answers Range requests, without which a browser cannot seek.
            wav = StaticFile(audio.path, [("Content-Type", "audio/wav")])
        except MissingFileError:
            raise Http404 from None
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(wav, request)
        return response


def live_calls() -> QuerySet[Call]:
    return Call.objects.filter(ended_at=None).select_related("tenant").defer("state")[:24]


def two_lines(main: str, detail: str) -> str:
    return format_html('<div class="text-important">{}</div><div>{}</div>', main, detail)
