"""The webhook about a thread that needs a person."""

from typing import Any

from outreach.handover import HANDED_OVER
from outreach.schemas import ThreadOut, threads
from tenants.models.webhooks import Topic
from tenants.webhooks.news import Announcement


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
