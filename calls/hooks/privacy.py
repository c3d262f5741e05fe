"""What this app holds about a caller, a website's visitor or a transporter."""

import re
from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Left
from django.db.models.lookups import In
from django.utils import dateformat

from calls.api.schemas import CallOut, CallWithTranscript, TransporterOut
from calls.models import (
    Award,
    Bookmark,
    Call,
    CallingRules,
    Charge,
    Comparison,
    CostPart,
    Emergency,
    Engagement,
    Exchange,
    ExotelAccount,
    Load,
    Negotiation,
    PastRate,
    SavedScenario,
    ScenarioResult,
    SpeechService,
    TestRun,
    TranscriptCheck,
    Transporter,
    Turn,
    Visit,
    VisitCall,
    Widget,
)
from knowledge.hooks.privacy import questions_from
from ori.dialogue.outcomes import Disposition
from outreach.hooks.privacy import told_to_the_team
from outreach.models import Message, Thread
from tenants.accounts.audit import name_of
from tenants.models import Appointment, Change, Contact, Event
from tenants.models.experiments import Exposure
from tenants.privacy import registry
from tenants.privacy.files import delete_files, files_in
from tenants.privacy.office import (
    EXPOSURE,
    MOST_LOOKALIKES,
    booked,
    emails_given,
    exposed_as,
    taught_from,
)
from tenants.privacy.registry import Dossier, Expiry, Lookalike, Rows, Tie, any_of, holds, part_of
from tenants.privacy.traces import ERASED, naming

CALL = ["id", "started_at", "ended_at", "channel", "caller_number", "disposition"]
SOUND = ["recording", "voicemail"]
SHAPES = [CallOut, CallWithTranscript]

registry.impersonal(Bookmark, SpeechService, Widget, Widget.collections.through, Charge, TestRun)


@holds(
    Call,
    "Calls",
    exported=[*CALL, "result", "briefing", *SOUND],
    gave=["result__name", "result__phone"],
    copied_as=SHAPES,
)
def _calls(it: Dossier) -> Q:
    """With no caller ID, a call is theirs by what it booked or by the chat that it came from."""
    keys = it.rows(Appointment).values_list("key", flat=True)
    booked_in = [made[1] for key in keys if (made := re.match(r"call:([\da-f-]{36}):", key))]
    in_a_chat = it.rows(VisitCall).values("call")
    unnumbered = Q(caller_number="") & (Q(pk__in=booked_in) | Q(pk__in=in_a_chat))
    return Q(load=None) & (Q(caller_number__in=it.addresses) | Q(pk__in=it.ids(Call)) | unnumbered)


# A freight call's result is left out of the export, since the ceiling can be worked out from it.
@holds(Call, "Freight calls", exported=[*CALL, "outbound", *SOUND], copied_as=SHAPES)
def _freight_calls(it: Dossier) -> Q:
    theirs = Q(caller_number__in=it.addresses) | Q(negotiation__in=it.ids(Negotiation))
    return theirs & Q(load__isnull=False)


part_of(Turn, "call", "Turns of their calls", exported=["call", "at", "heard", "said"])
part_of(Emergency, "call", "Emergencies", exported=["call", "raised_at", "summary"])
part_of(CostPart, "call")
part_of(TranscriptCheck, "call")
taught_from(Turn)
questions_from(Call)


def _keys_of_calls(it: Dossier) -> Q:
    """One comparison for each row, however many calls there are."""
    return Q(In(Left("key", len(f"call:{UUID(int=0)}:")), [f"call:{pk}:" for pk in it.ids(Call)]))


@booked
def _booked_with_no_caller_id(it: Dossier) -> Q:
    return _keys_of_calls(it) & Q(caller_number="")


@told_to_the_team
def _about_their_calls(it: Dossier) -> Q:
    return _keys_of_calls(it) | any_of("key__startswith", (f"missed:{a}:" for a in it.addresses))


@holds(Message, "Daily summaries that name them", tie=Tie.MENTION)
def _summaries(it: Dossier) -> Q:
    """Left out of an export, since they name other customers too."""
    theirs = [name_of(model, pk) for model in (Call, Appointment) for pk in it.ids(model)]
    return Q(key__startswith="summary:", trace__names__has_any_keys=theirs)


@holds(Event, tie=Tie.DERIVED)
def _news_of_calls(it: Dossier) -> Q:
    return Q(payload__call__in=[str(pk) for pk in it.ids(Call)])


@holds(Visit, "Website chats", exported=["id", "origin", "started_at"])
def _chats(it: Dossier) -> Q:
    """And the others from the same browser, unless that is a colleague's in the preview."""
    called_from = it.all(VisitCall).filter(call__in=it.ids(Call)).values("visit")
    browsers = it.rows(Visit).filter(is_preview=False).values("visitor")
    return Q(pk__in=it.ids(Visit)) | Q(pk__in=called_from) | Q(visitor__in=browsers)


part_of(VisitCall, "visit")
questions_from(Visit)
part_of(Exchange, "visit", "Chat messages", exported=["visit", "at", "asked", "answer"])
part_of(Engagement, "exchange", "Uses of Insights", exported=["at", "action", "question", "reply"])


@holds(Exposure, "Experiments that they met", exported=EXPOSURE)
def _exposures_with_no_number(it: Dossier) -> Q:
    return exposed_as(it, [*it.ids(Call), *it.rows(Visit).values_list("visitor", flat=True)])


part_of(SavedScenario, "call", "Test scenarios made from their calls", exported=["name", "script"])


@holds(ScenarioResult, "Test results made from their calls", tie=Tie.DERIVED)
def _results_of_scenarios(it: Dossier) -> Q:
    """A scenario may have been renamed or deleted since, but it starts with their number in it."""
    texted_them = any_of("texts__contains", ([{"to": each}] for each in it.addresses))
    return Q(name__in=it.rows(SavedScenario).values("name")) | naming("name", it) | texted_them


def _drop_examples(comparisons: Rows) -> None:
    for each in comparisons:
        each.ranking = [standing | {"examples": []} for standing in each.ranking]
        each.save(update_fields=["ranking"])


@holds(Comparison, tie=Tie.MENTION, erase=_drop_examples)
def _comparisons_that_replayed_them(it: Dossier) -> Q:
    """Its examples quote the calls that were the latest when it ran."""
    if not (theirs := it.ids(Call)):
        return Q(pk__in=[])
    calls = it.all(Call).filter(load=None).exclude(state={}).values_list("pk", flat=True)

    def replayed(run: Comparison) -> list[object]:
        meanwhile = calls.filter(ended_at__range=(run.created_at, run.finished_at))
        return [*calls.filter(ended_at__lte=run.created_at)[: run.calls], *meanwhile]

    finished = it.all(Comparison).exclude(finished_at=None).defer("ranking")
    return Q(pk__in=[run.pk for run in finished if theirs.intersection(replayed(run))])


def _left_their_number(it: Dossier) -> Iterator[Lookalike]:
    """Those who booked are offered as customers."""

    def when(moment: datetime) -> str:
        return dateformat.format(moment.astimezone(it.tenant.zone), "j M Y, g:i A")

    gave_it = it.all(Call).filter(result__phone__in=it.numbers).exclude(pk__in=it.ids(Call))
    calls = gave_it.exclude(disposition=Disposition.BOOKED).exclude(caller_number__in=it.numbers)
    for call in calls.filter(from_widget=None).defer("state")[:MOST_LOOKALIKES]:
        detail = f"{call.result.get('name') or 'Someone'} gave {call.result['phone']}"
        yield Lookalike(call, f"{call}, {when(call.started_at)}", detail)

    digits = (r"\D{0,3}".join(each[-10:]) for each in it.numbers if each[-10:].isdecimal())
    typed = any_of("asked__regex", digits) | any_of("asked__icontains", emails_given(it))
    lines = it.all(Exchange).filter(typed | Q(turn__call__in=calls.values("pk")))
    others = it.all(Visit).filter(pk__in=lines.values("visit")).exclude(pk__in=it.ids(Visit))
    for visit in others.exclude(calls__call__disposition=Disposition.BOOKED)[:MOST_LOOKALIKES]:
        asked = visit.exchanges.exclude(asked="").values_list("asked", flat=True)[:5]
        yield Lookalike(visit, f"Website chat, {when(visit.started_at)}", " / ".join(asked)[:200])


def _unfinished_business(it: Dossier, now: datetime) -> str:
    if it.rows(Call).filter(ended_at=None).exists():
        return "They are on a call, or in the middle of a website chat. Wait for it to end."
    if it.rows(Emergency).filter(acknowledged_at=None).exists():
        return "They reported an emergency that nobody has acknowledged. Deal with that first."
    return ""


registry.lookalikes.append(_left_their_number)
registry.obstacles.append(_unfinished_business)


def _with_sound(before: datetime) -> Rows:
    return Call.objects.filter(ended_at__lt=before).exclude(recording="", voicemail="")


def _silence(calls: Rows) -> None:
    delete_files(files_in(calls))
    calls.update(recording="", voicemail="", voicemail_sid="")


def _past_keeping(before: datetime) -> Rows:
    """Ring-backs and the limit on attempts read the calls about a load that is still open."""
    in_play = Q(load__closed_at=None, load__loading_on__gte=before.date())
    ringing = Exists(Emergency.objects.filter(call=OuterRef("pk"), acknowledged_at=None))
    return Call.objects.filter(~ringing, ended_at__lt=before).exclude(in_play)


def _idle_chats(before: datetime) -> Rows:
    lately = Exists(Exchange.objects.filter(visit=OuterRef("pk"), at__gte=before))
    return Visit.objects.filter(~lately, started_at__lt=before)


def _calls_of_idle_chats(before: datetime) -> Rows:
    return _past_keeping(before).filter(from_widget__visit__in=_idle_chats(before))


def _forgotten_customers(before: datetime) -> Rows:
    rang = Call.objects.filter(started_at__gte=before).values("caller_number")
    return Contact.objects.filter(
        ~Exists(Appointment.objects.filter(contact=OuterRef("pk"))),
        ~Exists(Thread.objects.filter(contact=OuterRef("pk"))),
        created_at__lt=before,
    ).exclude(identities__value__in=rang)


registry.period(
    "recordings",
    "Recordings and voicemail",
    "The sound alone, heard or not. The call and its transcript stay.",
    Expiry(_with_sound, instead=_silence),
    order=10,
)
registry.period(
    "calls",
    "Calls and transcripts",
    "With their sound, their costs, texts to the team about them, and scenarios and lessons "
    "made from them.",
    Expiry(_past_keeping),
    order=20,
)
registry.period(
    "chats",
    "Website chats",
    "With the calls made from them. Their bookings stay.",
    Expiry(_calls_of_idle_chats, counted=False),
    Expiry(_idle_chats),
    order=50,
)
registry.period(
    "customers",
    "Customers",
    "With your notes on them, once they have no appointment or text thread left and have not "
    "rung for this long.",
    Expiry(_forgotten_customers),
    order=80,
)


LANE = ["load__origin", "load__destination", "load__loading_on"]

registry.impersonal(CallingRules, ExotelAccount, Load)


@holds(
    Transporter,
    "Transporter records",
    exported=["name", "phone", "notes"],
    gave=["name"],
    copied_as=[TransporterOut],
)
def _transporters(it: Dossier) -> Q:
    return Q(phone__in=it.addresses)


QUOTE = ["outcome", "per_trip", "per_ton", "confirmed", "total", "terms"]

part_of(Negotiation, "transporter", "Quotes", exported=[*LANE, *QUOTE])
part_of(
    Award,
    "transporter",
    "Loads awarded to them",
    exported=[*LANE, "rupees", "extras", "awarded_at"],
)


@holds(
    PastRate,
    "Past rates (kept, without their name)",
    exported=["origin", "destination", "truck", "rupees", "date"],
    erase=lambda rates: rates.update(transporter=""),
)
def _past_rates(it: Dossier) -> Q:
    """A rate has only a name. Where another transporter shares it, only an award tells whose."""
    names = list(it.rows(Transporter).values_list("name", flat=True))
    others = it.all(Transporter).exclude(pk__in=it.ids(Transporter))
    unshared = [name for name in names if not others.filter(name__iexact=name).exists()]
    awarded = it.rows(Award).filter(
        rupees=OuterRef("rupees"),
        load__origin=OuterRef("origin"),
        load__destination=OuterRef("destination"),
    )
    return any_of("transporter__iexact", unshared) | Q(Exists(awarded), transporter__in=names)


@holds(Change, tie=Tie.MENTION, erase=lambda rows: rows.update(what=f"Awarded. {ERASED}."))
def _awards_in_the_record(it: Dossier) -> Q:
    return Q(row__in=[name_of(Load, pk) for pk in _loads_won(it)], what__startswith="Awarded to")


@holds(LogEntry, tie=Tie.MENTION)
def _awards_in_the_admin_log(it: Dossier) -> Q:
    return Q(
        content_type=ContentType.objects.get_for_model(Load),
        object_id__in=[str(pk) for pk in _loads_won(it)],
        change_message__startswith="Awarded to",
    )


def _loads_won(it: Dossier) -> list[int]:
    return list(it.rows(Award).values_list("load", flat=True))
