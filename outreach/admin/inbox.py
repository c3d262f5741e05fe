from typing import Any
from uuid import uuid4

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import truncatechars
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST
from unfold.decorators import display

from ori.dialogue.readers.classifier import Topic
from ori.dialogue.readers.optout import Keyword, keyword
from ori.files.plaintext import tidy
from outreach.compliance.consent import opt_out
from outreach.compliance.wording import MAX_BODY, sendable
from outreach.models import Attachment, Message, Prospect, Suppression, Thread
from outreach.threads import handover, timeline
from outreach.threads.attachments import serve
from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, local_time
from tenants.console.corrections import SPOKEN, correct
from tenants.console.navigation import Place, Section
from tenants.models import User


class NeedsPersonFilter(admin.SimpleListFilter):
    title = parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("needed", "Needs a person")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.exclude(attention="") if self.value() else queryset


@admin.register(Thread)
class ThreadAdmin(ReadOnlyAdmin):
    place = Place(
        Section.TEXTS,
        "forum",
        25,
        "Inbox",
        hint="When a customer texts, the conversation appears here. Try texting as one.",
    )
    list_display = ["who", "latest", "standing", "attention", local_time("active_at", "last text")]
    list_filter = [NeedsPersonFilter, "channel", "muted"]
    search_fields = ["address", "contact__name", "contact__email"]
    fields = ["address"]

    class Media:
        css = {"all": ["calls/console.css", "outreach/threads.css"]}
        js = ["outreach/live.js", "outreach/kept.js"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Thread]:
        last = Message.objects.filter(thread=OuterRef("pk")).order_by("-id").values("body")[:1]
        stop = Suppression.objects.filter(tenant=OuterRef("tenant"), number=OuterRef("address"))
        threads = super().get_queryset(request).select_related("contact")
        annotated: QuerySet[Thread] = threads.annotate(
            last_body=Subquery(last), opted_out=Exists(stop)
        )
        return annotated

    def who(self, thread: Thread) -> str:
        marked = "(simulated)" if thread.contact and thread.contact.is_simulated else ""
        return f"{thread.name} {thread.address} {'(test)' if thread.is_test else marked}".strip()

    def latest(self, thread: Any) -> str:
        return str(truncatechars(thread.last_body or "", 70))

    @display(
        description="Status",
        label={"With Ori": "success", "With a person": "info", "Paused": "warning"},
    )
    def standing(self, thread: Any) -> str:
        return timeline.standing(thread, timezone.now(), opted_out=thread.opted_out)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        thread = context["original"]
        context |= timeline.context_for(thread, timezone.now()) | {
            "may_work": self.has_work_permission(request, thread),
            "may_teach": self.may(request, OWNERS, thread),
            "reply_key": uuid4().hex,
            "longest_reply": MAX_BODY,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/act/", guard(self.act), name="outreach_thread_act"),
            path(
                "correct/<int:text_id>/", guard(self.correct_view), name="outreach_thread_correct"
            ),
            path(
                "attachment/<int:attachment_id>/",
                guard(self.attachment_view),
                name="outreach_thread_attachment",
            ),
            *super().get_urls(),
        ]

    def attachment_view(self, request: HttpRequest, attachment_id: int) -> HttpResponseBase:
        return serve(request, get_object_or_404(Attachment, pk=attachment_id))

    def correct_view(self, request: HttpRequest, text_id: int) -> HttpResponse:
        theirs = Message.objects.filter(kind=Message.Kind.INBOUND).exclude(body="")
        text = get_object_or_404(theirs, pk=text_id)
        thread = get_object_or_404(Thread, pk=text.thread_id)
        topics = [*SPOKEN, Topic.OPTOUT]
        if Prospect.objects.filter(tenant=thread.tenant_id, number=thread.address).exists():
            topics.append(Topic.PROSPECT)
        back = reverse("admin:outreach_thread_change", args=[thread.pk])
        return correct(request, text, text.body, topics, back=back)

    @method_decorator(require_POST)
    def act(self, request: HttpRequest, pk: int) -> HttpResponse:
        thread, now, user = get_object_or_404(Thread, pk=pk), timezone.now(), request.user
        if not isinstance(user, User) or not self.has_work_permission(request, thread):
            raise PermissionDenied
        body = sendable(request.POST.get("body", "")).replace("\r\n", "\n").strip()
        match request.POST.get("verb"):
            case "reply" if not 0 < len(body) <= MAX_BODY:
                messages.error(request, f"A reply must have from 1 to {MAX_BODY} characters.")
            case "reply" if keyword(body) is not Keyword.BOT:
                # The page's own key, so that a second click sends nothing.
                key = f"staff:{tidy(request.POST.get('key', ''))[:32] or uuid4().hex}"
                handover.reply_as(user, thread, key=key, body=body, now=now)
                self.log_change(request, thread, "Replied, which takes the thread over.")
            case "reply" | "hand_back":
                handover.hand_back(thread)
                self.log_change(request, thread, "Handed back to Ori.")
            case "take_over":
                handover.take_over(thread, now)
                self.log_change(request, thread, "Took the thread over.")
            case "mute":
                handover.mute(thread)
                self.log_change(request, thread, "Muted.")
            case "opt_out":
                opt_out(thread.tenant, thread.address, reason=f"Decided by {user}.", now=now)
                self.log_change(request, thread, "Opted them out.")
            case _:
                raise Http404
        return redirect("admin:outreach_thread_change", pk)
