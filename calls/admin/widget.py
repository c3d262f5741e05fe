"""Setting up a widget for a website, and reading what its visitors said."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import Truncator
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminColorInputWidget

from calls.models import Engagement, Exchange, Visit, Widget
from calls.widget.appearance import script_tag
from calls.widget.budget import spent_today
from calls.widget.explaining import summary
from calls.widget.traces import Trace
from knowledge.models import Collection
from tenants.accounts.access import OWNERS, WORKERS
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.console.forms import TenantForm
from tenants.console.navigation import Place, Section

USUAL_PORTS = {"http": 80, "https": 443}
# An origin goes into a Content-Security-Policy header, where anything more could change its sense.
HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*")


def origin_of(typed: str) -> str:
    """Raises ValueError, with a message for whoever typed it."""
    problem = f"“{typed}” is not a website's address. Write one such as https://example.com."
    if "*" in typed:
        raise ValueError(f"“{typed}” has a wildcard. List each website in full.")
    try:
        url = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise ValueError(problem) from None
    if url.scheme not in USUAL_PORTS or url.username or not HOST.fullmatch(host):
        raise ValueError(problem)
    return f"{url.scheme}://{host}" + (
        f":{port}" if port and port != USUAL_PORTS[url.scheme] else ""
    )


MOST_ORIGINS = 20
FIGURES_FOR = timedelta(days=30)


class WidgetForm(TenantForm):
    class Meta:
        widgets = {
            "collections": UnfoldAdminCheckboxSelectMultipleWidget,
            "colour": UnfoldAdminColorInputWidget,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            for field in map(self.fields.get, ["collections", "privacy"]):
                if isinstance(field, forms.ModelChoiceField):
                    field.queryset = Collection.objects.filter(tenant=self.instance.tenant_id)

    def clean_origins(self) -> list[str]:
        typed = [word for each in self.cleaned_data["origins"] for word in each.split()]
        try:
            origins = list(dict.fromkeys(map(origin_of, typed)))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if len(origins) > MOST_ORIGINS:
            raise forms.ValidationError(f"A widget takes at most {MOST_ORIGINS} websites.")
        return origins

    def clean(self) -> dict[str, Any]:
        cleaned, business = super().clean(), self.business()
        if any(each.tenant_id != business.pk for each in cleaned.get("collections", [])):
            self.add_error("collections", "One of those belongs to another business.")
        return cleaned


@admin.register(Widget)
class WidgetAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "web",
        45,
        "Website widget",
        hint="Put chat and a call button on your website with one script tag.",
    )
    editors = OWNERS
    form = WidgetForm
    change_form_template = "admin/embed/widget.html"
    list_display = ["name", "websites", "is_active"]
    fieldsets = [
        (None, {"fields": ["name", "origins", "is_active"]}),
        (
            "What visitors get",
            {"fields": ["collections", "privacy", "welcome", "colour", "takes_calls"]},
        ),
        (
            "Limits",
            {
                "fields": [
                    ("visitor_messages", "visitor_calls"),
                    ("daily_messages", "daily_calls"),
                    "daily_budget",
                ]
            },
        ),
    ]

    def websites(self, widget: Widget) -> str:
        return ", ".join(widget.origins) or "Only the preview"

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(**kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], **kwargs: Any
    ) -> Any:
        if widget := kwargs.get("obj"):
            context["tag"], context["figures"] = script_tag(widget), _figures(widget)
            context["may_preview"] = self.may(request, WORKERS, widget)
        return super().render_change_form(request, context, **kwargs)

    def response_post_save_add(self, request: HttpRequest, obj: Widget) -> HttpResponse:
        """Stay on the page, which now has the tag."""
        return redirect("admin:calls_widget_change", obj.pk)


def _figures(widget: Widget) -> dict[str, object]:
    answers = Exchange.objects.filter(
        visit__widget=widget, visit__is_preview=False, at__gte=timezone.now() - FIGURES_FOR
    )
    totals = answers.aggregate(chats=Count("visit", distinct=True), answers=Count("pk"))
    used = Engagement.objects.filter(exchange__in=answers).order_by()
    uses = dict(used.values_list("action").annotate(Count("pk")))
    return {
        "Chats": totals["chats"],
        "Answers": totals["answers"],
        "Summaries read": uses.get(Engagement.Action.VIEWED, 0),
        "Insights opened": uses.get(Engagement.Action.OPENED, 0),
        "Asked in Insights": uses.get(Engagement.Action.ASKED, 0),
        "Spent today, in all": f"US${spent_today(widget):.2f}",
    }


@admin.register(Visit)
class VisitAdmin(ReadOnlyAdmin):
    place = Place(
        Section.CALLS,
        "chat",
        60,
        hint="Chats on your website appear here. Add a widget under Settings to get some.",
    )
    editors = OWNERS
    change_form_template = "admin/embed/visit.html"
    list_display = ["opening", local_time("started_at"), "origin", "is_preview"]
    list_filter = ["is_preview"]
    fields = ["widget", "origin", "is_preview", "started_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Visit]:
        said = Exchange.objects.filter(~Q(asked=""), visit=OuterRef("pk"))
        rows: QuerySet[Visit] = super().get_queryset(request)
        return rows.annotate(first_words=Subquery(said.values("asked")[:1]))

    @admin.display(description="Began with")
    def opening(self, visit: Any) -> str:
        return Truncator(visit.first_words or "Nothing said").chars(80)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A visitor may ask to be forgotten."""
        return self.may(request, self.editors, obj)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], **kwargs: Any
    ) -> Any:
        exchanges = kwargs["obj"].exchanges.prefetch_related("engagements")
        context["exchanges"] = [(each, summary(Trace(**each.trace))) for each in exchanges]
        return super().render_change_form(request, context, **kwargs)
