"""Messages that callers leave when neither Ori nor a person could take the call."""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.conf import settings
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone
from requests import HTTPError, RequestException

from calls.models import Call
from calls.voice.watchdog import note_outcome
from ori.dialogue.outcomes import Disposition
from ori.net.twilio import TooLarge
from outreach.notices.roles import Role, notify
from tenants.business.twilio_account import twilio_for
from tenants.scope import across_tenants, tenant_scope

logger = logging.getLogger(__name__)

FETCHED_WITHIN = timedelta(days=3)
# Over an hour, which is the longest that Twilio records unless told otherwise.
LARGEST = 64 * 2**20


def report_voicemail(call: Call, recording_sid: str) -> None:
    """Twilio reports a recording twice, and perhaps after the call has ended."""
    Call.objects.filter(pk=call.pk).update(voicemail_sid=recording_sid)
    note_outcome(call, Disposition.MESSAGE)
    page = settings.ORI_PUBLIC_URL + reverse("admin:calls_call_change", args=[call.pk])
    notify(
        call.tenant,
        Role.DISPATCH,
        key=f"call:{call.pk}:voicemail",
        body=f"Voicemail from {call.caller_number or 'a withheld number'}. Listen at {page}",
    )


def download_voicemail(call: Call) -> None:
    twilio = twilio_for(call.tenant)
    if call.voicemail or twilio is None:
        return
    sound = twilio.download(f"Recordings/{call.voicemail_sid}.wav", most_bytes=LARGEST)
    call.voicemail.save(f"{call.pk}.wav", ContentFile(sound), save=False)
    wanted = Call.objects.filter(pk=call.pk, voicemail_sid=call.voicemail_sid, voicemail="")
    if not wanted.update(voicemail=call.voicemail.name):
        call.voicemail.delete(save=False)  # It was fetched by another worker, or erased, meanwhile.


def download_missing(now: datetime | None = None) -> None:
    """For those whose task was lost. If Twilio is out of reach, the rest wait for the next run."""
    with across_tenants():
        recent = Call.objects.filter(started_at__gt=(now or timezone.now()) - FETCHED_WITHIN)
        missing = list(recent.filter(voicemail="").exclude(voicemail_sid="").defer("state"))
    for call in missing:
        try:
            with tenant_scope(call.tenant_id):
                download_voicemail(call)
        except (HTTPError, TooLarge) as error:
            logger.warning("Twilio did not give the voicemail of call %s: %r", call.pk, error)


@shared_task(
    name="calls.tasks.fetch_voicemail",
    autoretry_for=(RequestException,),
    retry_backoff=2,
    retry_jitter=False,
    max_retries=7,
)
def fetch_voicemail(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        download_voicemail(Call.objects.get(pk=call_id))
