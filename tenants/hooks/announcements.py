"""The webhooks about appointments."""

from typing import Any

from tenants.api.schemas import AppointmentOut, appointments
from tenants.events.announcements import Announcement
from tenants.models.webhooks import Topic
from tenants.scheduling import holds


def _appointment(payload: dict[str, Any]) -> dict[str, Any] | None:
    found = appointments().filter(pk=payload["appointment"], is_simulated=False).first()
    if found is None:
        return None
    return {"appointment": AppointmentOut.model_validate(found).model_dump(mode="json")}


ANNOUNCEMENTS = [
    Announcement(holds.BOOKED, Topic.BOOKED, _appointment),
    Announcement(holds.MOVED, Topic.CHANGED, _appointment),
    Announcement(holds.AMENDED, Topic.CHANGED, _appointment),
    Announcement(holds.REASSIGNED, Topic.CHANGED, _appointment),
    Announcement(holds.RESIZED, Topic.CHANGED, _appointment),
    Announcement(holds.CHECKED, Topic.CHANGED, _appointment),
    Announcement(holds.CANCELLED, Topic.CANCELLED, _appointment),
]
