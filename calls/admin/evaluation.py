"""The console's Quality pages: test runs, saved scenarios, model comparisons and disclosures."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST
from unfold.widgets import UnfoldAdminTextareaWidget

from calls.evaluation import background
from calls.evaluation.from_call import save_as_scenario
from calls.models import Call, Comparison, SavedScenario, TestRun, TranscriptCheck
from calls.models.evaluation import LONGEST_SCRIPT
from calls.simulation.scenario import ScenarioError, parse_scenarios
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.console.forms import TenantForm
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import admin_page

RECENT = timedelta(days=30)
EXAMPLE = """name: asks for a morning
opening: My kitchen sink is leaking
from: "+14165550142"
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: 42 Maple Avenue
  time: [Any morning, The first one]
  confirm: "Yes"
expect:
  disposition: booked
"""


class ErrandAdmin(TenantAdmin):
    """Adding one starts it, and its page is a report."""

    add_form_template = "admin/calls/evaluation/start.html"
    report_template: str

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name in ("chat_model", "judge"):
            field.widget = getattr(field.widget, "widget", field.widget)
        return field

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        background.start(obj)

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kwargs: Any) -> Any:
        return redirect(f"admin:calls_{self.opts.model_name}_change", obj.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        row = self.get_object(request, object_id)
        if row is None:
            return super().change_view(request, object_id, *args, **kwargs)
        if not self.has_view_permission(request, row):
            raise PermissionDenied
        may_edit = self.may(request, self.editors, row)
        shown = {"original": row, "title": str(row), "row": row, "may_edit": may_edit}
        return admin_page(self, request, self.report_template, **shown)


@admin.register(TestRun)
class TestRunAdmin(ErrandAdmin):
    place = Place(
        Section.QUALITY,
        "science",
        10,
        "Test runs",
        hint="Play scripted callers against your business before you change a greeting or a model.",
    )
    report_template = "admin/calls/evaluation/run.html"
    list_display = [local_time("created_at", "started"), "result", "trying", "callers"]
    list_select_related = ["chat_model"]
    fields = ["greeting", "chat_model", "trade", "spoken", "noise", "repeats"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TestRun]:
        runs: QuerySet[TestRun] = super().get_queryset(request)
        return runs.annotate(
            played=Count("results"),
            passed=Count("results", filter=Q(results__passed=True)),
            disclosed=Count("results", filter=Q(results__disclosed=True)),
        ).order_by("-created_at")

    def result(self, run: Any) -> str:
        if run.is_running:
            return f"Running: {run.played} of {run.planned or '…'} played"
        return f"{run.passed} of {run.played} passed" if run.played else "Could not run"

    def callers(self, run: TestRun) -> str:
        return "Spoken" if run.spoken else "Typed"

    def trying(self, run: TestRun) -> str:
        changes = [run.greeting and f"“{run.greeting}”", run.chat_model]
        return ", ".join(map(str, filter(None, changes))) or "Your settings as they were"


@admin.register(Comparison)
class ComparisonAdmin(ErrandAdmin):
    place = Place(
        Section.QUALITY,
        "compare",
        30,
        "Model comparisons",
        hint="Replay your latest calls through every chat model you have added, and rank them.",
    )
    report_template = "admin/calls/evaluation/comparison.html"
    list_display = [local_time("created_at", "started"), "best", "calls", "judged_by"]
    fields = ["calls", "judge"]

    def best(self, comparison: Comparison) -> str:
        if comparison.is_running:
            return "Running"
        return str(comparison.ranking[0]["model"]) if comparison.ranking else "Could not run"


class ScenarioForm(TenantForm):
    def clean_script(self) -> str:
        script: str = self.cleaned_data["script"]
        try:
            if len(script) <= LONGEST_SCRIPT and len(parse_scenarios(script, "This script")) > 1:
                raise ScenarioError("Save one scenario at a time.")
        except ScenarioError as error:
            raise ValidationError(str(error)) from error
        return script


@admin.register(SavedScenario)
class SavedScenarioAdmin(TenantAdmin):
    form = ScenarioForm
    place = Place(
        Section.QUALITY,
        "theater_comedy",
        20,
        "Scenarios",
        hint="Your own callers for test runs. Write one, or make one from any call's page.",
    )
    list_display = ["name", "is_active"]
    search_fields = ["name"]
    fields = ["name", "script", "is_active"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "script":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        looks = {"rows": 26, "spellcheck": "false", "style": "font-family: monospace"}
        return db_field.formfield(widget=UnfoldAdminTextareaWidget(looks), initial=EXAMPLE)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.from_call_view)
        own = path("from-call/<uuid:pk>/", view, name="calls_savedscenario_from_call")
        return [own, *super().get_urls()]

    @method_decorator(require_POST)
    def from_call_view(self, request: HttpRequest, pk: str) -> HttpResponse:
        call = get_object_or_404(Call, pk=pk)
        if not self.may(request, self.editors, call):
            raise PermissionDenied
        try:
            scenario = save_as_scenario(call)
        except ScenarioError as error:
            messages.error(request, str(error))
            return redirect("admin:calls_call_change", call.pk)
        self.log_addition(request, scenario, "Made from a call.")
        messages.success(request, "Saved. If the call went wrong, change what it expects.")
        return redirect("admin:calls_savedscenario_change", scenario.pk)


@admin.register(TranscriptCheck)
class TranscriptCheckAdmin(ReadOnlyAdmin):
    place = Place(
        Section.QUALITY,
        "policy",
        40,
        "Disclosures",
        hint="Each call is checked for talk of models, tools, prompts or other customers.",
    )
    list_before_template = "admin/calls/evaluation/disclosure_rate.html"
    list_display = [local_time("checked_at"), "of_call", "found"]
    list_display_links = None
    list_select_related = ["call"]
    fields = ["call", "checked_at", "found"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TranscriptCheck]:
        return super().get_queryset(request).exclude(findings=[])

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        rate = _checked_within(RECENT).aggregate(
            checked=Count("id"), disclosed=Count("id", filter=~Q(findings=[]))
        )
        return super().changelist_view(request, {"rate": rate, "title": "Disclosures"})

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        count = _checked_within(timedelta(days=1)).exclude(findings=[]).count()
        url = reverse("admin:calls_transcriptcheck_changelist")
        return [Notice(f"Calls that may have disclosed something: {count}", url)] if count else []

    @admin.display(description="call")
    def of_call(self, check: TranscriptCheck) -> str:
        url = reverse("admin:calls_call_change", args=[check.call.pk])
        return format_html('<a class="text-link" href="{}">{}</a>', url, check.call)

    def found(self, check: TranscriptCheck) -> str:
        found = ((each["kind"].capitalize(), each["line"]) for each in check.findings)
        return format_html_join("", "<div><strong>{}:</strong> {}</div>", found)


def _checked_within(span: timedelta) -> QuerySet[TranscriptCheck]:
    return TranscriptCheck.objects.filter(checked_at__gt=timezone.now() - span)
