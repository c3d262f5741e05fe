from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from unfold.decorators import action
from unfold.widgets import UnfoldAdminTextareaWidget

from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin
from tenants.console.forms import TenantForm
from tenants.console.navigation import Place, Section
from tenants.console.pages import admin_page
from tenants.experiments import lifecycle
from tenants.experiments.lifecycle import CHOICES, METRICS, read_variants
from tenants.experiments.results import results_of
from tenants.models.experiments import Experiment, Kind

DESIGN = ["kind", "lines", "metric", "sample"]


class ExperimentForm(TenantForm):
    lines = forms.CharField(
        label="Variants",
        required=False,
        max_length=2000,
        widget=UnfoldAdminTextareaWidget({"rows": 4}),
        help_text="For greetings, write one on each line. Otherwise leave it empty to compare them "
        f"all, or name some: {', '.join(CHOICES[Kind.INSIGHTS])} for the Insights control, and "
        f"{', '.join(CHOICES[Kind.OUTREACH])} for outreach.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["lines"] = "\n".join(each.value for each in self.instance.variants.all())

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if kind := cleaned.get("kind"):
            if "metric" in cleaned and cleaned["metric"] not in METRICS[kind]:
                allowed = ", ".join(f"“{each.label}”" for each in METRICS[kind])
                self.add_error("metric", f"This kind is judged by one of {allowed}.")
            try:
                cleaned["values"] = read_variants(kind, cleaned.get("lines", ""))
            except forms.ValidationError as error:
                self.add_error("lines", error)
        return cleaned


@admin.register(Experiment)
class ExperimentAdmin(TenantAdmin):
    place = Place(
        Section.QUALITY,
        "science",
        60,
        hint="Compare greetings, outreach styles or looks of the Insights control on real people.",
    )
    editors = OWNERS
    form = ExperimentForm
    list_display = ["title", "kind", "state", "people"]
    list_display_links = None
    actions_detail = ["results"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Experiment]:
        rows: QuerySet[Experiment] = super().get_queryset(request)
        return rows.annotate(exposed=Count("exposures")).order_by("-id")

    def get_fields(self, request: HttpRequest, obj: Experiment | None = None) -> list[str]:
        """Once it has begun, a change of design would change who had been given what."""
        is_open = obj is None or (not obj.started_at and self.has_change_permission(request, obj))
        return ["name", *DESIGN] if is_open else ["name"]

    @admin.display(description="Name", ordering="name")
    def title(self, experiment: Experiment) -> str:
        return format_html('<a href="{}" class="text-link">{}</a>', _page(experiment), experiment)

    def state(self, experiment: Experiment) -> str:
        return (
            "Running" if experiment.is_running else "Stopped" if experiment.stopped_at else "Draft"
        )

    def people(self, experiment: Any) -> int:
        return int(experiment.exposed)

    def save_model(self, request: HttpRequest, obj: Experiment, form: Any, change: bool) -> None:
        # Only what the form holds, since someone may have just started or stopped it.
        edited = [name for name in form.changed_data if name != "lines"]
        obj.save(update_fields=edited if change else None)
        if values := form.cleaned_data.get("values"):
            obj.variants.all().delete()
            for value in values:
                obj.variants.create(tenant=obj.tenant, value=value)

    def response_post_save_add(self, request: HttpRequest, obj: Experiment) -> HttpResponse:
        return redirect(_page(obj))

    response_post_save_change = response_post_save_add

    @action(description="Results", icon="monitoring", permissions=["view"])
    def results(self, request: HttpRequest, object_id: str) -> HttpResponse:
        experiment = get_object_or_404(Experiment, pk=object_id)
        may_run = self.has_change_permission(request, experiment)
        if request.method == "POST":
            if not may_run:
                raise PermissionDenied
            self._start_or_stop(request, experiment)
            return redirect(_page(experiment))
        context = {
            "original": experiment,
            "title": experiment.name,
            "experiment": experiment,
            "results": results_of(experiment),
            "may_run": may_run,
        }
        with timezone.override(experiment.tenant.zone):
            return admin_page(self, request, "admin/tenants/experiment/results.html", **context)

    def _start_or_stop(self, request: HttpRequest, experiment: Experiment) -> None:
        if request.POST.get("do") == "stop" and experiment.is_running:
            lifecycle.stop(experiment, timezone.now())
            self.log_change(request, experiment, "Stopped.")
        elif request.POST.get("do") == "start" and not experiment.started_at:
            try:
                lifecycle.start(experiment, timezone.now())
                self.log_change(request, experiment, "Started.")
            except lifecycle.AlreadyRunning:
                messages.error(
                    request, "Another experiment compares the same thing. Stop it first."
                )


def _page(experiment: Experiment) -> str:
    return reverse("admin:tenants_experiment_results", args=[experiment.pk])
