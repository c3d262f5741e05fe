"""Bringing a file from Twilio, within bounds, and hearing it if it is a voice note."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import uuid4

from celery import shared_task
from django.core.files.base import ContentFile
from django.db.models import Sum
from django.utils import timezone
from django.utils.module_loading import import_string

from ori.files.confinement import Allowance, ReaderFailed, TooDemanding, confined
from ori.net.twilio import TooLarge
from outreach.inbound import receiving, voice_notes
from outreach.models import Attachment
from outreach.threads.attachments import FETCH, SUFFIXES, fetch_soon
from tenants.business.twilio_account import twilio_for
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

MB = 2**20
LARGEST = 20 * MB
A_DAY_FROM_ONE_SENDER, A_DAY_IN_ALL = 200 * MB, 2000 * MB
LONGEST_HEARD_S = 180
LEASE = timedelta(minutes=5)
AGAIN_AFTER = timedelta(seconds=3)
PATIENCE = timedelta(minutes=1)
GIVE_UP_AFTER = timedelta(days=1)

_recogniser = ""


class NotKept(Exception):
    """Says why, to whoever reads the thread."""


def listen_with(function: str) -> None:
    """Name what turns 16-bit samples and their rate into words. It is imported when first used."""
    global _recogniser
    _recogniser = function


@shared_task(name=FETCH)
def fetch_attachment(tenant_id: int, attachment_id: int) -> None:
    with tenant_scope(tenant_id):
        fetch(attachment_id, now=timezone.now())


def fetch(attachment_id: int, *, now: datetime) -> None:
    this = Attachment.objects.filter(pk=attachment_id)
    if not this.filter(due_at__lte=now).update(due_at=now + LEASE):
        return
    attachment = this.select_related("tenant", "message__thread").get()
    try:
        if not (attachment.file or _store(attachment, now)):
            return
        is_voice = attachment.kind == Attachment.Kind.VOICE
        _finish(attachment, now, *(_hear(attachment) if is_voice else ()))
    except NotKept as reason:
        _finish(attachment, now, problem=str(reason))
    except Exception as error:  # Twilio, the file store or the recogniser.
        # Only its kind: the message may hold a signed link to the file.
        log.warning("Attachment %s must wait: %s", attachment.pk, type(error).__name__)
        _try_later(attachment, now)


def sweep(now: datetime | None = None) -> None:
    """For those whose task was lost, or that Twilio did not give at the first try."""
    with across_tenants():
        for attachment in Attachment.objects.filter(due_at__lte=now or timezone.now()):
            fetch_soon(attachment)


def _store(attachment: Attachment, now: datetime) -> bool:
    """False if it was erased meanwhile."""
    message, twilio = attachment.message, twilio_for(attachment.tenant)
    if not (twilio and attachment.carrier_sid):
        raise NotKept("Twilio did not say where it is.")
    today = Attachment.objects.filter(created_at__gt=now - timedelta(days=1))
    theirs = today.filter(message__thread=message.thread)
    for kept, most in ((theirs, A_DAY_FROM_ONE_SENDER), (today, A_DAY_IN_ALL)):
        if kept.aggregate(size=Sum("size", default=0))["size"] >= most:
            raise NotKept("Too many files came in one day. It is in Twilio's log.")
    try:
        resource = f"Messages/{message.carrier_sid}/Media/{attachment.carrier_sid}"
        data = twilio.download(resource, most_bytes=LARGEST)
    except TooLarge:
        raise NotKept(f"It is over {LARGEST // MB} MB. It is in Twilio's log.") from None
    name = uuid4().hex + SUFFIXES.get(attachment.content_type, ".bin")
    attachment.file.save(name, ContentFile(data), save=False)
    wanted = Attachment.objects.filter(pk=attachment.pk, file="")
    if not wanted.update(file=attachment.file.name, size=len(data)):
        attachment.file.delete(save=False)
        return False
    return True


def _try_later(attachment: Attachment, now: datetime) -> None:
    """A voice note may tell of danger, so a person hears of it long before Ori gives up."""
    age = now - attachment.created_at
    if age > GIVE_UP_AFTER:
        _finish(attachment, now, problem="Ori tried for a day to fetch and open it.")
        return
    wait = max(AGAIN_AFTER, age / 2)
    Attachment.objects.filter(pk=attachment.pk).update(due_at=now + wait)
    if age < PATIENCE:  # A longer wait is the sweep's.
        fetch_soon(attachment, delay_s=wait.total_seconds())
    elif attachment.kind == Attachment.Kind.VOICE:
        receiving.report_unheard(attachment.message, now)


def _hear(attachment: Attachment) -> tuple[str, str]:
    """Its words, and what is wrong if they are not all that it holds."""
    with attachment.file.open("rb") as file:
        data = file.read()
    try:
        allowance = Allowance.for_file(data, most_s=30)
        pcm16, is_whole = confined(allowance, voice_notes.decode, data, LONGEST_HEARD_S)
    except (ReaderFailed, TooDemanding):
        return "", "Ori cannot play it."
    transcribe: Callable[[bytes, int], str] = import_string(_recogniser)
    if not (words := transcribe(pcm16, voice_notes.RATE)):
        return "", "Ori heard no words in it."
    return words, "" if is_whole else f"Ori heard only its first {LONGEST_HEARD_S // 60} minutes."


def _finish(attachment: Attachment, now: datetime, words: str = "", problem: str = "") -> None:
    if attachment.kind == Attachment.Kind.VOICE:
        receiving.take_voice_note(attachment, words, problem, now)
    else:
        Attachment.objects.filter(pk=attachment.pk).update(due_at=None, problem=problem)
