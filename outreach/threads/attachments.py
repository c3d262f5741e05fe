"""Photos, voice notes and pins on a thread: noting them as a text arrives, and showing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from ori.celery import app as celery
from ori.files.plaintext import tidy
from ori.net import downloads
from outreach.models import Attachment, Message, Thread

Kind = Attachment.Kind

FETCH = "outreach.tasks.fetch_attachment"
# The longest that later texts wait for a voice note to be heard.
LISTENING = timedelta(minutes=3)
# The body of a text that has no words of its own.
STAND_INS = {
    Kind.VOICE: "(a voice note)",
    Kind.PIN: "(a location)",
    Kind.PHOTO: "(a photo)",
    Kind.OTHER: "(an attachment)",
}
# What a reply to one begins with.
REMARKS = {
    Kind.PIN: "That pin has no street address, but the team can see it.",
    Kind.PHOTO: "Thanks for the photo. I can't see pictures, but the team can.",
    Kind.OTHER: "I can't open attachments, but the team can see that you sent one.",
}


@dataclass(frozen=True)
class Media:
    sid: str
    content_type: str

    @property
    def kind(self) -> Attachment.Kind:
        family = self.content_type.lower().partition("/")[0]
        return {"image": Kind.PHOTO, "audio": Kind.VOICE}.get(family, Kind.OTHER)


@dataclass(frozen=True)
class Pin:
    latitude: float
    longitude: float
    address: str = ""
    label: str = ""

    kind = Kind.PIN


def body_of(written: str, attached: Sequence[Media | Pin]) -> str:
    """A pin's address is read as though it had been typed."""
    addresses = [tidy(each.address) for each in attached if isinstance(each, Pin)]
    lines = dict.fromkeys(filter(None, [written.replace("\0", "").strip(), *addresses]))
    kinds = {each.kind for each in attached}
    return "\n".join(lines) or next((STAND_INS[each] for each in STAND_INS if each in kinds), "")


def words_in(text: str) -> str:
    return "\n".join(each for each in text.split("\n") if each not in STAND_INS.values())


def remarks_on(text: str) -> list[str]:
    return [line for kind, line in REMARKS.items() if STAND_INS[kind] in text.splitlines()]


def note(message: Message, attached: Sequence[Media | Pin], now: datetime) -> None:
    for each in attached:
        row = Attachment(tenant=message.tenant, message=message, kind=each.kind, created_at=now)
        if isinstance(each, Pin):
            row.position = f"{each.latitude:.6f},{each.longitude:.6f}"
            row.label = tidy(each.label)[:200]
        else:
            row.carrier_sid, row.due_at = each.sid, now
            row.content_type = tidy(each.content_type).partition(";")[0].strip().lower()[:100]
        row.save()
        if row.due_at:
            fetch_soon(row)


def fetch_soon(attachment: Attachment, *, delay_s: float = 0) -> None:
    """By the task's name, since its module imports the one that receives texts."""
    task = celery.signature(FETCH, (attachment.tenant_id, attachment.pk))
    transaction.on_commit(lambda: task.apply_async(countdown=delay_s), robust=True)


def is_listening(thread: Thread, now: datetime) -> bool:
    """A "yes" that follows a voice note must not be acted on before the note is heard."""
    notes = Attachment.objects.filter(message__thread=thread, kind=Kind.VOICE)
    return notes.filter(due_at__isnull=False, created_at__gt=now - LISTENING).exists()


def was_only_spoken(thread: Thread, words: str) -> bool:
    """Then they are as Ori heard them in a voice note, and may be spelled wrong."""
    saying = thread.messages.filter(kind=Message.Kind.INBOUND, body__icontains=words)
    return saying.exists() and not saying.exclude(attachments__kind=Kind.VOICE).exists()


PICTURES = {"image/jpeg": ".jpg", "image/png": ".png", "image/gif": ".gif", "image/webp": ".webp"}
SOUNDS = {"audio/ogg": ".ogg", "audio/mpeg": ".mp3", "audio/mp4": ".m4a", "audio/wav": ".wav"}
# A bucket takes a file's type from its suffix, so any other is stored as .bin.
SUFFIXES = (
    PICTURES
    | SOUNDS
    | {"audio/amr": ".amr", "audio/3gpp": ".3gp", "audio/aac": ".aac", "image/heic": ".heic"}
    | {"video/mp4": ".mp4", "video/3gpp": ".3gp", "video/quicktime": ".mov"}
    | {"application/pdf": ".pdf", "text/vcard": ".vcf", "text/x-vcard": ".vcf"}
)


def serve(request: HttpRequest, attachment: Attachment) -> HttpResponseBase:
    if attachment.content_type in PICTURES | SOUNDS:
        return downloads.serve(request, attachment.file, attachment.content_type)
    response = downloads.serve(request, attachment.file, "application/octet-stream")
    name = f"attachment-{attachment.pk}{SUFFIXES.get(attachment.content_type, '.bin')}"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
