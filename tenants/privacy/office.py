"""What this app holds about a person: who they are, and what they booked."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Model, Q

from tenants import models
from tenants.accounts.audit import name_of
from tenants.api.schemas import AppointmentOut
from tenants.experiments import pseudonyms
from tenants.models import Appointment, CalendarEvent, Change, Contact, Event, Identity, Lesson
from tenants.models.experiments import Experiment, Exposure, Outcome, Variant
from tenants.models.webhooks import Webhook
from tenants.privacy import registry
from tenants.privacy.registry import Dossier, Expiry, Lookalike, Rows, Tie, any_of, holds, part_of
from tenants.scheduling.reconcile import LOST

MOST_LOOKALIKES = 20
EXPOSURE = ("experiment__name", "variant__value", "at")

registry.impersonal(
    models.AddressLoad,
    models.BlockedTime,
    models.ChatModel,
    models.ChosenTime,
    models.DailySpend,
    models.Holiday,
    models.Number,
    models.OpeningHours,
    models.PriceTable,
    models.Reservation,
    models.Retention,
    models.SendingHold,
    models.Service,
    models.Street,
    models.Summary,
    models.TwilioAccount,
    models.ApiKey,
    Experiment,
    Variant,
    Webhook,
)
registry.apart(
    "The business's own people, whom its owner and the operator manage.",
    models.Tenant,
    models.User,
    models.Membership,
    models.MemberInvitation,
    models.Technician,
    models.OnCall,
    models.Transfer,
    models.Calendar,
)


@holds(
    Contact,
    "Customer records",
    exported=["name", "phone", "email", "address", "unverified", "notes", "created_at"],
    gave=["name", "phone"],
)
def _customers(it: Dossier) -> Q:
    """A booking with no caller ID makes a customer whom nothing else recognises."""
    booked_for = it.rows(Appointment).filter(contact__identities=None).values("contact")
    others = it.all(Appointment).filter(contact__in=booked_for).exclude(pk__in=it.ids(Appointment))
    only_theirs = Q(pk__in=booked_for) & ~Q(pk__in=others.values("contact"))
    recognised = it.all(Identity).filter(value__in=it.addresses).values("contact")
    return Q(pk__in=it.ids(Contact)) | Q(pk__in=recognised) | only_theirs


part_of(Identity, "contact")


def booked(find: registry.Finder) -> registry.Finder:
    """Declares appointments, for this app and for those that book them."""
    fields = ["starts_at", "ends_at", "status", "name", "phone", "caller_number", "address", "job"]
    return holds(
        Appointment,
        "Appointments",
        exported=[*fields, "site_name", "site_phone", "fee", "unverified", "urgent", "booked_at"],
        gave=["name", "phone", "caller_number"],
        copied_as=[AppointmentOut],
    )(find)


@booked
def _appointments(it: Dossier) -> Q:
    known = it.ids(Appointment)
    theirs = Q(caller_number__in=it.addresses) | Q(contact__in=it.ids(Contact))
    return theirs | Q(pk__in=known) | Q(moves__in=known)


def still_to_come(dossier: Dossier, now: datetime) -> Rows:
    return dossier.rows(Appointment).filter(status=Appointment.Status.BOOKED, ends_at__gt=now)


@holds(CalendarEvent, "Events in outside calendars", erase=lambda it: it.update(appointment=None))
def _outside_events(it: Dossier) -> Q:
    """With no appointment, the next sweep takes each out of its calendar, and keeps trying."""
    return Q(appointment__in=it.ids(Appointment))


@holds(Event, tie=Tie.DERIVED)
def _news_of_appointments(it: Dossier) -> Q:
    return Q(payload__appointment__in=it.ids(Appointment))


@holds(Event)
def _lost_bookings(it: Dossier) -> Q:
    return Q(kind=LOST, payload__name__in=it.names, payload__phone__in=it.numbers)


def exposed_as(it: Dossier, subjects: Iterable[object]) -> Q:
    return Q(
        subject__in=[name for each in subjects for name in pseudonyms(it.tenant.pk, str(each))]
    )


@holds(Exposure, "Experiments that they met", exported=EXPOSURE)
def _exposures(it: Dossier) -> Q:
    return exposed_as(it, it.addresses)


part_of(Outcome, "exposure")


def taught_from(model: type[Model]) -> None:
    """Declares the lessons made by correcting these rows, whose words they repeat."""
    fields = ["text", "topic", "label", "taught_at"]
    holds(Lesson, "Lessons made from their words", tie=Tie.DERIVED, exported=fields)(
        lambda it: Q(source__in=[name_of(model, pk) for pk in it.ids(model)])
    )


def emails_given(it: Dossier) -> set[str]:
    return set(filter(None, [it.email, *it.rows(Contact).values_list("email", flat=True)]))


def _other_customers(it: Dossier) -> Iterator[Lookalike]:
    alike = Q(phone__in=it.numbers) | any_of("email__iexact", emails_given(it))
    # Those recognised by a number that they gave are offered under that number.
    others = it.all(Contact).filter(alike).exclude(identities__value__in=it.numbers)
    others = others.exclude(pk__in=it.ids(Contact)).prefetch_related("identities")
    for each in others[:MOST_LOOKALIKES]:
        known_by = ", ".join(map(str, each.identities.all()))
        facts = [
            f"Gave {' and '.join(filter(None, [each.phone, each.email]))}",
            each.address,
            f"In touch from {known_by}" if known_by else "No caller ID",
        ]
        yield Lookalike(each, f"Customer: {each}", ". ".join(filter(None, facts)))


registry.lookalikes.append(_other_customers)


def _left_in_their_calendars(before: datetime) -> Rows:
    return CalendarEvent.objects.filter(appointment__ends_at__lt=before)


registry.period(
    "appointments",
    "Appointments",
    "Counted from their end. Events in your technicians' own calendars stay there.",
    Expiry(_left_in_their_calendars, instead=registry.delete, counted=False),
    Expiry(lambda before: Appointment.objects.filter(ends_at__lt=before)),
    Expiry(lambda before: Event.objects.filter(kind=LOST, delivered_at__lt=before), counted=False),
    order=40,
)
registry.period(
    "changes",
    "The record of changes",
    "Who changed what, and when.",
    Expiry(lambda before: Change.objects.filter(at__lt=before), instead=registry.delete),
    order=90,
)
