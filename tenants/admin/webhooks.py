import json
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from unfold.decorators import action, display
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.admin.integrations import ShowsSecrets
from tenants.console.forms import TenantForm, reachable
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import form_page
from tenants.events.webhooks import TEST, queue_again, send_again, send_test
from tenants.models.webhooks import Topic, Webhook, WebhookDelivery, new_signing_secret

Status = WebhookDelivery.Status

MOST_WEBHOOKS = 10
RECENT_DELIVERIES = 10
COLOURS = {"Delivered": "success", "Waiting": "warning", "Failed": "danger"}


class WebhookForm(TenantForm):
    topics = forms.MultipleChoiceField(
        label="Tell it when",
        choices=Topic.choices,
        initial=Topic.values,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        return reachable(url) if "url" in self.changed_data else url

    def clean(self) -> dict[str, Any]:
        others = Webhook.objects.filter(tenant=self.business().pk).exclude(pk=self.instance.pk)
        if others.count() >= MOST_WEBHOOKS:
            self.add_error(None, f"A business may have {MOST_WEBHOOKS} webhooks.")
        return super().clean()


@admin.register(Webhook)
class WebhookAdmin(ShowsSecrets, TenantAdmin):
    place = Place(
        Section.SETUP,
        "webhook",
        81,
        hint="Have Ori tell your own software of each call, booking, handover and agreed rate.",
    )
    editors = viewers = OWNERS
    form = WebhookForm
    fields = ["url", "topics", "is_active"]
    list_display = ["__str__", "told_of", "is_active", "latest"]
    actions_detail = ["replace_secret"]
    takes_along = [WebhookDelivery]
    change_form_outer_before_template = "admin/tenants/webhook_deliveries.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        latest = WebhookDelivery.objects.filter(webhook=OuterRef("pk")).values("status")[:1]
        rows = super().get_queryset(request)
        annotated: QuerySet[Webhook] = rows.annotate(latest_status=Subquery(latest))
        return annotated

    def told_of(self, webhook: Webhook) -> str:
        return "Everything" if len(webhook.topics) == len(Topic) else ", ".join(webhook.topics)

    @display(description="Latest delivery", label=COLOURS)
    def latest(self, webhook: Any) -> str:
        return Status(webhook.latest_status).label if webhook.latest_status else ""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if webhook := context["original"]:
            context["deliveries"] = webhook.deliveries.defer("body")[:RECENT_DELIVERIES]
        return super().render_change_form(request, context, *args, **kwargs)

    def response_add(self, request: HttpRequest, obj: Webhook, *args: Any, **kwargs: Any) -> Any:
        return self.secret_page(request, "admin/tenants/new_webhook.html", obj, obj.secret)

    def get_urls(self) -> list[URLPattern]:
        test = self.admin_site.admin_view(self.test)
        return [path("<int:pk>/test/", test, name="tenants_webhook_test"), *super().get_urls()]

    @method_decorator(require_POST)
    def test(self, request: HttpRequest, pk: int) -> HttpResponse:
        webhook = get_object_or_404(Webhook, pk=pk)
        if not self.has_change_permission(request, webhook):
            raise PermissionDenied
        _report(request, send_test(webhook, timezone.now()))
        self.log_change(request, webhook, "Sent a test.")
        return redirect("admin:tenants_webhook_change", pk)

    @action(description="Replace the signing secret", permissions=["change"], icon="key")
    def replace_secret(self, request: HttpRequest, object_id: str) -> HttpResponse:
        webhook = get_object_or_404(Webhook, pk=object_id)
        if request.method != "POST":
            title = f"Replace the secret of {webhook}? It will need the new one at once."
            return form_page(self, request, title=title, button="Replace it")
        webhook.secret = new_signing_secret()
        webhook.save(update_fields=["secret"])
        self.log_change(request, webhook, "Replaced the signing secret.")
        return self.secret_page(request, "admin/tenants/new_webhook.html", webhook, webhook.secret)


@admin.register(WebhookDelivery)
class WebhookDeliveryAdmin(ReadOnlyAdmin):
    place = Place(
        Section.SETUP,
        "outbox",
        82,
        hint="What Ori posted to your webhooks in the last 30 days. Any of it can be sent again.",
    )
    editors = viewers = OWNERS
    list_display = ["topic", "webhook", "state", "outcome", local_time("created_at", "made")]
    list_filter = ["status"]
    list_select_related = ["webhook"]
    fields = ["webhook", "reference", "state", "outcome", "attempts", "tried_at", "due_at", "sent"]
    actions = ["send_selected_again"]
    change_form_outer_before_template = "admin/tenants/webhook_again.html"

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        if not self.has_view_permission(request):
            return []
        failed = self.get_queryset(request).filter(status=Status.FAILED, webhook__is_active=True)
        url = reverse("admin:tenants_webhookdelivery_changelist", query={"status__exact": "failed"})
        count = failed.exclude(topic=TEST).count()
        return [Notice(f"Webhook deliveries that Ori gave up on: {count}.", url)] if count else []

    @display(description="Status", label=COLOURS)
    def state(self, delivery: WebhookDelivery) -> str:
        return Status(delivery.status).label

    @display(description="Body")
    def sent(self, delivery: WebhookDelivery) -> str:
        readable = json.dumps(json.loads(delivery.body), indent=2, ensure_ascii=False)
        return format_html('<pre class="break-all whitespace-pre-wrap">{}</pre>', readable)

    def get_urls(self) -> list[URLPattern]:
        again = self.admin_site.admin_view(self.again)
        name = "tenants_webhookdelivery_again"
        return [path("<int:pk>/again/", again, name=name), *super().get_urls()]

    @method_decorator(require_POST)
    def again(self, request: HttpRequest, pk: int) -> HttpResponse:
        delivery = get_object_or_404(WebhookDelivery, pk=pk)
        if not self.has_work_permission(request, delivery):
            raise PermissionDenied
        send_again(delivery, timezone.now())
        _report(request, delivery)
        self.log_change(request, delivery, "Sent again.")
        return redirect("admin:tenants_webhookdelivery_change", pk)

    @admin.action(description="Send again", permissions=["work"])
    def send_selected_again(self, request: HttpRequest, deliveries: Any) -> None:
        count = queue_again(deliveries, timezone.now())
        messages.success(request, f"Queued to be sent again: {count}.")


def _report(request: HttpRequest, delivery: WebhookDelivery) -> None:
    if delivery.status == Status.DELIVERED:
        messages.success(request, f"{delivery.webhook} took it: {delivery.outcome}.")
    else:
        messages.error(request, f"{delivery.webhook} did not take it. {delivery.outcome}")
