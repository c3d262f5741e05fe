"""Texts, calls and voicemail that reached Twilio but not Ori, fetched from Twilio's logs.

Each has its SID as a key, so it is taken once however often a log is read.
"""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any
from urllib.parse import urlsplit

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from calls.conversation.turns import close_call
from calls.models import Bookmark, Call
from calls.numbers import wiring
from calls.telephony.voicemail import download_voicemail, report_voicemail
from ori.dialogue.readers.optout import Keyword, hear_optout, keyword
from ori.language.phones import caller_id
from ori.net.twilio import FAULTS, Twilio
from outreach.compliance.consent import opt_out
from outreach.hooks.privacy import KEPT_AT_ERASURE
from outreach.inbound.receiving import Inbound, receive
from outreach.inbound.webhooks import line_of, sender_of, whose
from outreach.models import Message
from outreach.models.setup import setup_for
from outreach.notices.roles import Role, notify
from outreach.threads.attachments import Media
from tenants.business.twilio_account import twilio_for
from tenants.models import Tenant
from tenants.models.locks import unless_running
from tenants.privacy import ledger
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

Log = Bookmark.Log

# The newest entries are left to their webhooks, which say more than the log does.
SETTLING = timedelta(minutes=1)
# An entry can be late into the log, and a recording takes time to be ready.
OVERLAP = timedelta(minutes=15)
FURTHEST_BACK = timedelta(days=30)
PAGE = 200


class NotYet(Exception):
    """Some of this part of the log is still to be taken."""


def sweep() -> None:
    """Each business is a task, so that a slow Twilio holds up no other sweep."""
    with across_tenants():
        has_a_log = Q(number_set__isnull=False) | Q(bookmark_set__isnull=False)
        for tenant_id in set(Tenant.objects.filter(has_a_log).values_list("pk", flat=True)):
            fetch_missed.apply_async((tenant_id,), expires=120)


@shared_task(name="calls.tasks.fetch_missed")
def fetch_missed(tenant_id: int) -> None:
    with tenant_scope(tenant_id), unless_running(f"missed:{tenant_id}") as is_ours:
        if is_ours and (tenant := Tenant.objects.filter(pk=tenant_id).first()):
            catch_up(tenant, timezone.now())


def catch_up(tenant: Tenant, now: datetime) -> None:
    if (twilio := twilio_for(tenant)) is None:
        return
    until = now - SETTLING
    for bookmark in _bookmarks(tenant, now):
        since = max(bookmark.begun_at, bookmark.read_to - OVERLAP, now - FURTHEST_BACK)
        if since >= until:
            continue
        take = _take_calls if bookmark.log == Log.CALLS else _take_texts
        try:
            take(tenant, twilio, bookmark.line, (since, until), now)
        except (*FAULTS, NotYet) as error:
            log.warning("%s will be read again: %s", bookmark, type(error).__name__)
        else:
            Bookmark.objects.filter(pk=bookmark.pk).update(read_to=until)


def _bookmarks(tenant: Tenant, now: datetime) -> Iterator[Bookmark]:
    """One for a number that has gone is dropped, since the number may come back from elsewhere."""
    numbers = list(tenant.number_set.values_list("e164", flat=True))
    senders = {f"whatsapp:{x}" for x in [*numbers, setup_for(tenant).whatsapp_number] if x}
    lines = [*numbers, *(each for each in senders if whose(*line_of(each)) == tenant)]
    Bookmark.objects.exclude(line__in=lines).delete()
    begun = {"begun_at": now, "read_to": now}
    for kind, line in [*((Log.TEXTS, x) for x in lines), *((Log.CALLS, x) for x in numbers)]:
        yield Bookmark.objects.get_or_create(begun, tenant=tenant, log=kind, line=line)[0]


def _is_meant_for_ori(url: str, view: str) -> bool:
    """A number's texts may be another program's to answer, while Ori takes its calls."""
    if url != wiring.address_of(view) and urlsplit(url).path == reverse(view):
        raise NotYet  # Another Ori's, or this one's old address: they wait until it points here.
    return url == wiring.address_of(view)


def _take_texts(
    tenant: Tenant, twilio: Twilio, line: str, span: tuple[datetime, datetime], now: datetime
) -> None:
    (since, until), has_failed = span, False
    logged = [x for x in _texts(twilio, since, to=line) if x.direction == "inbound"]
    keys = {f"inbound:{each.sid}": each for each in logged if each.date_sent <= until}
    known = set(Message.objects.filter(key__in=keys).values_list("key", flat=True))
    unknown = [x for key, x in keys.items() if key not in known and sender_of(x.from_, tenant)]
    if not (unknown and _is_meant_for_ori(wiring.texts_go_to(twilio, line), wiring.INCOMING_TEXT)):
        return
    erasures = ledger.read(tenant.pk).erasures
    for text in reversed(unknown):
        sender = sender_of(text.from_, tenant) or ""
        try:
            if not _was_erased(sender, text.date_sent, erasures):
                receive(tenant, _as_inbound(twilio, text, sender), now)
            elif _is_their_last_word(text, unknown) and hear_optout(text.body or ""):
                opt_out(tenant, sender, reason=KEPT_AT_ERASURE, now=text.date_sent)
        except Exception:  # A STOP behind it must still count.
            log.exception("Could not take text %s from Twilio's log", text.sid)
            has_failed = True
    if has_failed:
        raise NotYet


def _was_erased(address: str, at: datetime, erasures: list[ledger.Page]) -> bool:
    """Twilio's log still has what Ori was asked to forget."""
    return any(each.erased_at and each.erased_at >= at and each.has(address) for each in erasures)


def _is_their_last_word(text: Any, texts: list[Any]) -> bool:
    later = (x for x in texts if x.from_ == text.from_ and x.date_sent > text.date_sent)
    return all(keyword(each.body or "") is not Keyword.START for each in later)


def _texts(twilio: Twilio, since: datetime, **between: str) -> Iterator[Any]:
    """Newest first. Twilio may give the whole of the first day."""
    listed = twilio.client.messages.stream(date_sent_after=since, page_size=PAGE, **between)
    return takewhile(lambda each: each.date_sent >= since, (x for x in listed if x.date_sent))


def _as_inbound(twilio: Twilio, text: Any, sender: str) -> Inbound:
    to, channel = line_of(text.to)
    media = text.media.list() if int(text.num_media or 0) else []
    later = _texts(twilio, text.date_sent, to=text.from_, from_=text.to)
    replies = {each.sid for each in later if each.direction == "outbound-api"}
    return Inbound(
        sid=text.sid,
        sender=sender,
        to=to,
        body=text.body or "",
        channel=channel,
        attached=[Media(each.sid, each.content_type or "") for each in media],
        sent_at=text.date_sent,
        was_answered=len(replies) > _count_known(replies, sender, text.date_sent),
    )


def _count_known(sids: set[str], to: str, since: datetime) -> int:
    """Ori has no SID for a text that Twilio did not confirm."""
    unconfirmed = Q(carrier_sid="", claimed_at__gte=since, status__in=Message.GONE)
    return Message.objects.filter(Q(carrier_sid__in=sids) | unconfirmed, to=to).count()


def _take_calls(
    tenant: Tenant, twilio: Twilio, line: str, span: tuple[datetime, datetime], now: datetime
) -> None:
    since, until = span
    listed = twilio.client.calls.stream(to=line, end_time_after=since, page_size=PAGE)
    ended = (each for each in listed if each.end_time and since <= each.end_time <= until)
    if not (logged := {each.sid: each for each in ended if each.direction == "inbound"}):
        return
    known = set(Call.objects.filter(carrier_sid__in=logged).values_list("carrier_sid", flat=True))
    ignored = {*tenant.blocklist, *tenant.number_set.values_list("e164", flat=True)}
    unknown = [each for sid, each in logged.items() if sid not in known]
    unknown = [each for each in unknown if _caller(tenant, each) not in ignored]
    if unknown and _is_meant_for_ori(wiring.calls_go_to(twilio, line), wiring.INCOMING_CALL):
        erasures = ledger.read(tenant.pk).erasures
        if kept := [
            x for x in unknown if not _was_erased(_caller(tenant, x), x.end_time, erasures)
        ]:
            _record_calls(tenant, kept[::-1])
    _take_voicemail(twilio, logged)


def _take_voicemail(twilio: Twilio, logged: dict[str, Any]) -> None:
    """Of calls that Ori knew of too, since it may have gone down while one was being recorded."""
    first = min(each.start_time or each.end_time for each in logged.values())
    left = {
        each.call_sid: each.sid
        for each in twilio.client.recordings.stream(date_created_after=first, page_size=PAGE)
        if each.call_sid in logged and (each.source, each.status) == ("RecordVerb", "completed")
    }
    calls = Call.objects.filter(carrier_sid__in=left, voicemail="").defer("state")
    with transaction.atomic():
        for call in calls.filter(voicemail_sid="").select_for_update(no_key=True):
            report_voicemail(call, left[call.carrier_sid])
    for call in calls:
        download_voicemail(call)


def _caller(tenant: Tenant, entry: Any) -> str:
    """The SDK has a call's "from" under this name, and a text's under `from_`."""
    return caller_id(entry._from or "", tenant.region) or ""


@transaction.atomic
def _record_calls(tenant: Tenant, entries: list[Any]) -> None:
    """Each waits on the first page for a person. Dispatch gets one text for them all."""
    for entry in entries:
        particulars = {
            "channel": Call.Channel.PHONE,
            "caller_number": _caller(tenant, entry),
            "dialled_number": entry.to,
            "started_at": entry.start_time or entry.end_time,
            "trouble": Call.Trouble.OUTAGE,
            "result": {"needs_follow_up": True},
        }
        call, is_new = Call.objects.get_or_create(particulars, tenant=tenant, carrier_sid=entry.sid)
        if is_new:
            close_call(call, now=entry.end_time)
    page = settings.ORI_PUBLIC_URL + reverse("admin:index")
    calls = "1 call" if len(entries) == 1 else f"{len(entries)} calls"
    body = f"{tenant.name}: {calls} came while Ori was out of reach. See who rang at {page}"
    notify(tenant, Role.DISPATCH, key=f"outage:{entries[0].sid}", body=body)
