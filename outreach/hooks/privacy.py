"""What this app holds about a person, and what must outlast their texts."""

import re
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from knowledge.hooks.privacy import questions_from
from ori.booking.written import write_slot
from outreach import models
from outreach.compliance import consent
from outreach.compliance.on_file import NOT_MOBILE_ERRORS
from outreach.models import (
    Attachment,
    Consent,
    Email,
    Lead,
    Line,
    Message,
    Pitch,
    PlaceSearch,
    Prospect,
    Suppression,
    Thread,
)
from outreach.notices.roles import Role, notify
from outreach.threads.handover import HANDED_OVER
from tenants.models import Appointment, Contact, Event
from tenants.privacy import registry
from tenants.privacy.office import booked, still_to_come, taught_from
from tenants.privacy.registry import Dossier, Expiry, Rows, Tie, any_of, holds, part_of
from tenants.scheduling.reconcile import LOST

Kind, Recipient, Status = Message.Kind, Message.Recipient, Message.Status

KEPT_AT_ERASURE = "Kept when their data was erased."
EXPIRED = "(These words were deleted at the end of their retention period.)"

registry.impersonal(models.Campaign, models.FollowUp)
registry.apart("The business's own people.", models.TextingSetup)


@holds(
    Thread,
    "Text threads",
    exported=["address", "channel", "active_at", "muted"],
    gave=["contact__name", "state__details__phone"],
)
def _threads(it: Dossier) -> Q:
    return Q(address__in=it.addresses) | Q(contact__in=it.ids(Contact))


questions_from(Thread)


def _keys_of_threads(it: Dossier) -> Q:
    return any_of("key__startswith", (f"thread:{pk}:" for pk in it.ids(Thread)))


@booked
def _booked_with_a_hidden_number(it: Dossier) -> Q:
    return _keys_of_threads(it) & Q(caller_number="")


@holds(Message, "Texts", exported=["created_at", "kind", "channel", "status", "body"])
def _texts(it: Dossier) -> Q:
    to_them = Q(to__in=it.addresses, recipient__in=[Recipient.CALLER, Recipient.CUSTOMER])
    return to_them | Q(thread__in=it.ids(Thread))


taught_from(Message)
part_of(
    Attachment,
    "message",
    "Photos, voice notes and pins",
    exported=["created_at", "kind", "file", "position", "label"],
)


@holds(Message, tie=Tie.DERIVED)
def _to_others_about_their_visits(it: Dossier) -> Q:
    """To whoever opens their door, or to a wrong mobile that has since been corrected."""
    to_others = ~Q(to__in=it.addresses) & ~Q(recipient=Recipient.DISPATCH)
    return to_others & Q(appointment__in=it.ids(Appointment))


def told_to_the_team(find: registry.Finder) -> registry.Finder:
    """Declares texts to dispatch, whose keys say what each is about."""
    declare = holds(
        Message, "Texts to the team about them", tie=Tie.DERIVED, exported=["created_at", "body"]
    )
    return declare(lambda it: find(it) & Q(recipient=Recipient.DISPATCH))


@told_to_the_team
def _about_their_texts_and_bookings(it: Dossier) -> Q:
    keys = [f"re:{pk}" for pk in it.ids(Message)] + [f"{LOST}:{pk}" for pk in it.ids(Event)]
    return Q(key__in=keys) | Q(appointment__in=it.ids(Appointment)) | _keys_of_threads(it)


@holds(Message)
def _commands_to_mute_them(it: Dossier) -> Q:
    """The answer has their number in full, and its key names the command."""
    said = any_of("body__regex", (rf"(Muted|Unmuted) {re.escape(a)}\." for a in it.addresses))
    answers = it.all(Message).filter(said, kind=Kind.SERVICE, key__startswith="re:")
    pairs = answers.values_list("pk", "key")
    return Q(pk__in=[each for pk, key in pairs for each in (pk, key.removeprefix("re:"))])


part_of(Lead, "thread", "Leads", exported=["name", "email", "summary", "booked_for", "created_at"])


@holds(Email, "Emails to the team about them", exported=["created_at", "subject", "body"])
def _emails(it: Dossier) -> Q:
    lines = (
        f"\nNumber: {address if address.startswith('+') else f'hidden (WhatsApp id {address})'}\n"
        for address in it.addresses
    )
    return any_of("body__contains", lines)


@holds(Event, tie=Tie.DERIVED)
def _handovers(it: Dossier) -> Q:
    return Q(payload__thread__in=it.ids(Thread))


def _their_number(it: Dossier) -> Q:
    return Q(number__in=it.addresses)


PROFILE = ["number", "name", "business", "trade", "city", "website", "about", "rating", "reviews"]
PROOF = ["number", "medium", "basis", "evidence", "source", "given_at", "expires_at"]


def _delete_prospects(prospects: Rows) -> None:
    for place in prospects.exclude(place_id="").values_list("place_id", flat=True):
        for search in PlaceSearch.objects.filter(results__has_key=place):
            del search.results[place]
            search.save(update_fields=["results"])
    prospects.delete()


registry.apart("A place's id is taken out when its prospect is erased.", PlaceSearch)
holds(
    Prospect, "Prospect records", exported=[*PROFILE, "source", "added_at"], erase=_delete_prospects
)(_their_number)
part_of(
    Pitch,
    "prospect",
    "Campaign pitches",
    exported=["campaign__name", "stage", "note", "opener", "follow_ups", "contacted_at"],
)
holds(Consent, "Records of consent", exported=PROOF)(_their_number)
holds(Line, "Line types", exported=["number", "kind", "looked_up_at"])(_their_number)
holds(
    Suppression,
    "Opt-outs (kept, without their words)",
    exported=["number", "reason", "created_at"],
    erase=lambda rows: rows.update(reason=KEPT_AT_ERASURE),
)(_their_number)


def _being_answered(it: Dossier, now: datetime) -> str:
    is_busy = it.rows(Thread).filter(drafting_until__gt=now).exists()
    return "Ori is answering a text from them. Try again in a moment." if is_busy else ""


def _before_erasure(it: Dossier, now: datetime, opt_out: bool) -> None:
    """A thread that nobody has judged may be an opt-out, and nobody will be able to read it."""
    tenant = it.tenant
    in_doubt = it.rows(Thread).filter(paused=True).values_list("address", flat=True)
    for address in it.addresses if opt_out else list(in_doubt):
        consent.opt_out(tenant, address, reason=KEPT_AT_ERASURE, now=now)
    for each in still_to_come(it, now).select_related("technician"):
        body = (
            f"{tenant.name}: {each.technician}'s booking for "
            f"{write_slot(each.starts_at.astimezone(tenant.zone))} is cancelled, as the "
            "customer's data was erased."
        )
        notify(tenant, Role.DISPATCH, key=f"erased:{each.pk}", body=body)


registry.obstacles.append(_being_answered)
registry.before_erasure.append(_before_erasure)


def _past_keeping(before: datetime) -> Rows:
    """A STOP or a START is proof, and a text on its way or in doubt has yet to be dealt with."""
    proof = Q(kind=Kind.INBOUND, trace__has_key="rule", trace__rule__in=["opt_out", "start"])
    unfinished = Q(status__in=[Status.QUEUED, Status.HELD, Status.SENDING, Status.WAITING])
    in_doubt = Exists(Thread.objects.filter(pk=OuterRef("thread"), paused=True))
    return Message.objects.filter(~in_doubt, created_at__lt=before).exclude(proof | unfinished)


def _attachments_past_keeping(before: datetime) -> Rows:
    """Those of a STOP or a START too, whose words are proof enough."""
    return Attachment.objects.filter(message__created_at__lt=before, message__thread__paused=False)


def _is_remembered_by_a_rule() -> Q:
    """Once-only keys, the weekly cap, a colleague's stepping in, and bounces all read the row."""
    campaigns = Message.objects.filter(thread=OuterRef("thread"), kind=Kind.CAMPAIGN)
    return (
        Q(kind=Kind.CAMPAIGN)
        | Q(key__startswith="load:")
        | Q(Exists(campaigns), kind=Kind.STAFF)
        | Q(error_code__in=NOT_MOBILE_ERRORS)
    )


def _idle_threads(before: datetime) -> Rows:
    return Thread.objects.filter(active_at__lt=before, paused=False)


def _empty_threads(before: datetime) -> Rows:
    has_texts = Exists(Message.objects.filter(thread=OuterRef("pk")))
    return _idle_threads(before).filter(~has_texts, muted=False)


def _idle_prospects(before: datetime) -> Rows:
    at_work = Q(stage__in=[*Pitch.UNSENT, *Pitch.RUNNING]) | Q(due_at__gte=before)
    pitched = Exists(Pitch.objects.filter(at_work, prospect=OuterRef("pk")))
    texting = Exists(Thread.objects.filter(address=OuterRef("number"), active_at__gte=before))
    return Prospect.objects.filter(~pitched, ~texting, added_at__lt=before)


registry.period(
    "texts",
    "Texts",
    "With their photos and voice notes, and leads, emails to the team and lessons made from them. "
    "A campaign's texts lose their words and keep their dates, so that none is sent twice.",
    Expiry(
        lambda before: _past_keeping(before).filter(_is_remembered_by_a_rule(), ~Q(body=EXPIRED)),
        instead=lambda texts: texts.update(body=EXPIRED, trace={}),
    ),
    Expiry(lambda before: _past_keeping(before).exclude(_is_remembered_by_a_rule())),
    Expiry(
        lambda before: _idle_threads(before).exclude(state={}, attention=""),
        instead=lambda threads: threads.update(state={}, attention=""),
        counted=False,
    ),
    Expiry(_attachments_past_keeping, counted=False),
    Expiry(lambda before: Lead.objects.filter(updated_at__lt=before), counted=False),
    Expiry(_empty_threads, counted=False),
    Expiry(lambda before: Email.objects.filter(created_at__lt=before), counted=False),
    Expiry(
        lambda before: Event.objects.filter(kind=HANDED_OVER, delivered_at__lt=before),
        counted=False,
    ),
    order=30,
)
registry.period(
    "prospects",
    "Prospects",
    "With their pitches, once no campaign is at work on them and no text has passed for this long.",
    Expiry(_idle_prospects),
    order=70,
)
