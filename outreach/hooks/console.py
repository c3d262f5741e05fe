"""What texts add to the console."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.text import format_lazy

from outreach.admin.texts import UNCHECKED
from outreach.compliance.consent import has_opted_out
from outreach.compliance.rules import is_landline
from outreach.models import Campaign, Email, Message, Prospect, Thread
from tenants.console import registry
from tenants.console.navigation import Section, only_when
from tenants.console.registry import Entry, Queue, Trial
from tenants.console.search import matching
from tenants.models import Contact, Tenant

NEEDED = "{}?attention=needed"
# Longer than any lease and its sweep, so a worker must be down or Twilio out of reach.
OVERDUE_AFTER = timedelta(minutes=5)

only_when(Section.CAMPAIGNS, lambda: Prospect.objects.exists() or Campaign.objects.exists())


def _text(message: Message) -> Entry:
    thread, came_in = message.thread, message.kind == Message.Kind.INBOUND
    if thread:
        url = reverse("admin:outreach_thread_change", args=[thread.pk])
    else:
        url = reverse("admin:outreach_message_change", args=[message.pk])
    return Entry(
        title=f"Text {'from' if came_in else 'to'} {thread or message.to}",
        detail=message.body,
        url=url,
        tenant=message.tenant,
        at=message.created_at,
        icon="sms" if came_in else "send",
        tag="" if came_in else message.get_status_display(),
        simulated=bool(message.trace.get("simulated")),
    )


def _newest(messages: QuerySet[Message], limit: int) -> list[Entry]:
    whole = messages.select_related("tenant", "thread__contact")
    return [_text(message) for message in whole.order_by("-created_at", "-id")[:limit]]


@registry.timeline
def their_texts(contact: Contact, limit: int) -> list[Entry]:
    """A booking's texts have no thread until the customer writes, so those are found by number."""
    numbers = list(contact.identities.values_list("value", flat=True))
    threads = list(contact.threads.values_list("pk", flat=True))
    notices = Q(recipient=Message.Recipient.CALLER, to__in=numbers, is_test=False)
    theirs = Q(thread__in=threads) | notices
    return _newest(Message.objects.filter(theirs, tenant=contact.tenant_id), limit)


@registry.search("Texts")
def texts(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    found = Message.objects.filter(matching(words, ["body", "to", "thread__address"]))
    return _newest(found.exclude(recipient=Message.Recipient.DISPATCH), limit)


def _flagged(*, paused: bool) -> QuerySet[Thread]:
    theirs = Message.objects.filter(thread=OuterRef("pk"), kind=Message.Kind.INBOUND)
    threads = Thread.objects.filter(paused=paused, is_test=False).exclude(attention="")
    last_words = Subquery(theirs.order_by("-id").values("body")[:1])
    return threads.select_related("contact").annotate(last_words=last_words)


def _thread(thread: Thread) -> Entry:
    last_words = getattr(thread, "last_words", "")
    return Entry(
        title=str(thread),
        detail=f"{thread.attention} “{last_words}”" if last_words else thread.attention,
        url=reverse("admin:outreach_thread_change", args=[thread.pk]),
        tenant=thread.tenant,
        at=thread.active_at,
        icon="forum",
        phone="" if thread.paused else thread.number,
        simulated=bool(thread.contact and thread.contact.is_simulated),
    )


def _failure(message: Message) -> Entry:
    return replace(
        _text(message),
        detail=f"{message.reason} “{message.body}”",
        icon="sms_failed",
        phone=message.to if message.recipient == Message.Recipient.CALLER else "",
    )


def _overdue() -> QuerySet[Message]:
    since = timezone.now() - OVERDUE_AFTER
    unanswered = Q(status=Message.Status.WAITING, created_at__lt=since)
    unsent = Q(status__in=[Message.Status.QUEUED, Message.Status.SENDING], due_at__lt=since)
    return Message.objects.filter(unanswered | unsent, is_test=False).select_related(
        "thread__contact"
    )


def _email(email: Email) -> Entry:
    return Entry(
        title=email.subject,
        detail=email.reason,
        url=reverse("admin:outreach_email_change", args=[email.pk]),
        tenant=email.tenant,
        at=email.created_at,
        icon="outbox",
    )


registry.queue(
    Queue(
        name="handovers",
        title="Handovers",
        url=format_lazy(NEEDED, reverse_lazy("admin:outreach_thread_changelist")),
        rows=lambda: _flagged(paused=False),
        describe=_thread,
        clear=lambda thread, _: Thread.objects.filter(pk=thread.pk, paused=False).update(
            attention=""
        ),
        button="Done",
        cleared="Marked as dealt with.",
        order=10,
    )
)
registry.queue(
    Queue(
        name="paused",
        title="Possible opt-outs",
        url=format_lazy(NEEDED, reverse_lazy("admin:outreach_thread_changelist")),
        rows=lambda: _flagged(paused=True),
        describe=_thread,
        button="Decide",
        order=11,
    )
)
registry.queue(
    Queue(
        name="texts",
        title="Texts that did not arrive, or may not have",
        url=format_lazy(NEEDED, reverse_lazy("admin:outreach_message_changelist")),
        rows=lambda: Message.objects.filter(UNCHECKED).select_related("thread__contact").reverse(),
        describe=_failure,
        clear=lambda text, _: Message.objects.filter(pk=text.pk).update(reviewed_at=timezone.now()),
        button="Done",
        cleared="Marked as checked.",
        order=30,
    )
)
registry.queue(
    Queue(
        name="overdue",
        title="Texts that Ori is late to answer or send",
        url=reverse_lazy("admin:outreach_message_changelist"),
        rows=_overdue,
        describe=_text,
        button="Open",
        order=29,
    )
)
registry.queue(
    Queue(
        name="emails",
        title="Emails that could not be sent",
        url=format_lazy("{}?status__exact=failed", reverse_lazy("admin:outreach_email_changelist")),
        rows=lambda: Email.objects.filter(status=Email.Status.FAILED),
        describe=_email,
        clear=lambda email, _: Email.objects.filter(pk=email.pk).update(status=Email.Status.UNSENT),
        button="Done",
        cleared="Marked as checked. It stays in the outbox, unsent.",
        order=31,
    )
)


def _no_text_reaches(tenant: Tenant, number: str) -> str:
    if has_opted_out(tenant, number):
        return f"{number} has opted out of texts."
    return f"{number} cannot take texts." if is_landline(tenant, number) else ""


registry.text_obstacles.append(_no_text_reaches)


@registry.try_it("demo-agency")
def assistant(tenant: Tenant) -> Trial:
    return Trial(
        title="Text with the assistant",
        text="Ask what a website costs, book a call, or ask for a person and watch the handover.",
        button="Text the agency",
        url=reverse("studio-texts", query={"business": tenant.slug}),
        icon="sms",
        order=20,
    )
