"""The webhook about a thread that needs a person."""

from typing import Any

from outreach.api.schemas import ThreadOut, threads
from outreach.threads.handover import HANDED_OVER
from tenants.events.announcements import Announcement
from tenants.models.webhooks import Topic


def _handover(payload: dict[str, Any]) -> dict[str, Any] | None:
    thread = threads().filter(pk=payload["thread"], in_studio=False).first()
    if thread is None:
        return None
    return {
        "reason": payload["reason"],
        "thread": ThreadOut.model_validate(thread).model_dump(mode="json"),
        "call": None,
    }


ANNOUNCEMENTS = [Announcement(HANDED_OVER, Topic.HANDOVER, _handover)]
