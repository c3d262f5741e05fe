"""What this app adds to the console: today's bookings, customers and their appointments."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.text import format_lazy

from tenants.accounts.access import OWNERS
from tenants.admin.restores import WHAT_TO_DO
from tenants.console import registry
from tenants.console.navigation import Place, Section, link
from tenants.console.registry import Entry, Panel, Queue
from tenants.console.search import matching
from tenants.console.week import midnight
from tenants.models import Appointment, Contact, Identity, SendingHold, Tenant
from tenants.scheduling import outside_changes
from tenants.scheduling.holds import DETAILS

MOST_TODAY = 12
AT_LEAST_AHEAD = 3

link(Place(Section.TODAY, "home", 0, "Today"), "admin:index")
link(Place(Section.DIARY, "calendar_month", 0, "Week"), "admin:week")
link(Place(Section.TRY, "play_circle", 0, "Try it"), "admin:start")
link(Place(Section.SETUP, "settings", -1, "Settings"), "admin:settings")
link(
    Place(Section.SETUP, "group", 1, "Team", hint="Invite owners, agents and viewers by a link."),
    "admin:team",
)
link(
    Place(Section.SETUP, "person_off", 3, "Export or erase a person", hint="When someone asks."),
    "admin:person",
    roles=OWNERS,
)
link(
    Place(Section.SETUP, "auto_delete", 4, "How long things are kept", hint="Calls, texts, chats."),
    "admin:retention",
    roles=OWNERS,
)


def _changed_outside(appointment: Appointment) -> Entry:
    event = appointment.calendar_event
    return Entry(
        title=f"Appointment for {appointment.name}, with {appointment.technician}",
        detail=f"{outside_changes.in_words(event, appointment.tenant)} {event.get_doubt_display()}",
        url=reverse("admin:tenants_appointment_change", args=[appointment.pk]),
        tenant=appointment.tenant,
        at=appointment.starts_at,
        icon="event_repeat",
        phone=appointment.phone or appointment.caller_number,
    )


registry.queue(
    Queue(
        name="calendars",
        title="Bookings changed in a calendar",
        url=format_lazy("{}?details=outside", reverse_lazy("admin:tenants_appointment_changelist")),
        rows=lambda: outside_changes.in_doubt().select_related("calendar_event", "technician"),
        describe=_changed_outside,
        button="Decide",
        order=15,
    )
)


def _held(hold: SendingHold) -> Entry:
    return Entry(
        title="Check for opt-outs since the backup",
        detail=WHAT_TO_DO,
        url=reverse("admin:tenants_sendinghold_change", args=[hold.pk]),
        tenant=hold.tenant,
        at=hold.since,
        icon="settings_backup_restore",
    )


registry.queue(
    Queue(
        name="restores",
        title="Sending is on hold",
        url=reverse_lazy("admin:tenants_sendinghold_changelist"),
        rows=lambda: SendingHold.objects.all(),
        describe=_held,
        clear=lambda hold, _: SendingHold.objects.filter(pk=hold.pk).delete(),
        button="Resume",
        cleared="Sending has resumed.",
        order=5,
    )
)


@registry.panel
def todays_bookings(request: HttpRequest) -> Panel:
    """Today is each business's own."""
    now = timezone.now()
    today = Q(pk=None)
    for zone in Tenant.objects.order_by().values_list("time_zone", flat=True).distinct():
        day = timezone.localdate(now, ZoneInfo(zone))
        today |= Q(
            tenant__time_zone=zone,
            starts_at__gte=midnight(day, ZoneInfo(zone)),
            starts_at__lt=midnight(day + timedelta(days=1), ZoneInfo(zone)),
        )
    booked = Appointment.objects.select_related("tenant", "technician").filter(
        status=Appointment.Status.BOOKED, starts_at__gt=now - timedelta(days=2)
    )
    todays = booked.filter(today)
    # On a full day, what is still to come matters more than what is done.
    to_come = list(todays.filter(ends_at__gt=now)[:MOST_TODAY])
    done = list(todays.filter(ends_at__lte=now).reverse()[:MOST_TODAY])
    room = max(AT_LEAST_AHEAD - len(to_come), 0)
    context = {
        "todays": [*reversed(done[: MOST_TODAY - len(to_come)]), *to_come],
        "count": todays.count(),
        "next_up": list(booked.filter(starts_at__gt=now).exclude(today)[:room]),
        "now": now,
        "several": Tenant.objects.count() > 1,
    }
    return Panel(
        "Today's bookings", "admin/console/bookings.html", context, 10, reverse("admin:week")
    )


@registry.search("Customers")
def customers(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    known_as = Identity.objects.filter(matching(words, ["value"]), contact=OuterRef("pk"))
    found = Contact.objects.filter(
        matching(words, ["name", "phone", "email", "address", "notes"]) | Q(Exists(known_as))
    )
    return [
        Entry(
            title=str(contact),
            detail=" · ".join(filter(None, [contact.phone, contact.address])),
            url=reverse("admin:tenants_contact_timeline", args=[contact.pk]),
            tenant=contact.tenant,
            icon="person",
            simulated=contact.is_simulated,
        )
        for contact in found.select_related("tenant")[:limit]
    ]


@registry.search("Appointments")
def appointments(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    return _newest(Appointment.objects.filter(matching(words, [*DETAILS, "caller_number"])), limit)


@registry.timeline
def their_appointments(contact: Contact, limit: int) -> list[Entry]:
    return _newest(contact.appointments.all(), limit)


def _newest(found: QuerySet[Appointment], limit: int) -> list[Entry]:
    return [
        Entry(
            title=f"Appointment for {each.name}",
            detail=" · ".join(filter(None, [each.job, each.address])),
            url=reverse("admin:tenants_appointment_change", args=[each.pk]),
            tenant=each.tenant,
            at=each.starts_at,
            icon="event",
            tag=each.status,
            simulated=each.is_simulated,
        )
        for each in found.filter(moves=None).select_related("tenant").reverse()[:limit]
    ]
