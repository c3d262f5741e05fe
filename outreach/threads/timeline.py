"""A thread as the inbox and the studio show it."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from outreach.compliance.consent import has_opted_out
from outreach.models import Lead, Message, Thread
from outreach.threads.attachments import PICTURES, SOUNDS, words_in

MOST_SHOWN = 300


@dataclass(frozen=True)
class Entry:
    message: Message

    @property
    def style(self) -> str:
        if self.message.kind == Message.Kind.INBOUND:
            return "caller"
        return "refused" if self.message.status == Message.Status.BLOCKED else "agent"

    @property
    def who(self) -> str:
        message = self.message
        if message.kind == Message.Kind.STAFF:
            return str(message.author or "A colleague")
        return "Customer" if message.kind == Message.Kind.INBOUND else "Ori"

    @property
    def words(self) -> str:
        """What stands in for an attachment is left out where the attachment itself is shown."""
        body = self.message.body
        return words_in(body) if self.message.attachments.all() else body

    @property
    def workings(self) -> str:
        rest = {k: v for k, v in self.message.trace.items() if k != "rule"}
        return json.dumps(rest, indent=2, ensure_ascii=False) if rest else ""


def standing(thread: Thread, now: datetime, *, opted_out: bool) -> str:
    """Whose thread it is, in a word or three."""
    if opted_out:
        return "Opted out"
    if thread.paused:
        return "Paused"
    if thread.muted:
        return "Muted"
    return "With a person" if thread.is_silent(now) else "With Ori"


def context_for(thread: Thread, now: datetime) -> dict[str, Any]:
    messages = thread.messages.select_related("author").prefetch_related("attachments")
    latest = list(messages.order_by("-id")[:MOST_SHOWN])
    return {
        "thread": thread,
        "entries": [Entry(message) for message in reversed(latest)],
        "pictures": PICTURES,
        "sounds": SOUNDS,
        "standing": standing(thread, now, opted_out=has_opted_out(thread.tenant, thread.address)),
        "is_silent": thread.is_silent(now),
        "lead": Lead.objects.filter(thread=thread).first(),
        "is_typing": any(message.status == Message.Status.WAITING for message in latest),
    }
