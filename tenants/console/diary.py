"""The week's page, and closing for a day."""

from datetime import date, timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import dateformat, timezone
from django.views.decorators.http import require_http_methods, require_safe

from tenants.accounts import audit
from tenants.accounts.access import OWNERS, WORKERS, holds_role
from tenants.business.twilio_account import twilio_for
from tenants.console import registry
from tenants.console.businesses import for_one_business
from tenants.console.pages import require, show
from tenants.console.week import span_of, week_of
from tenants.models import Appointment, Holiday, Tenant, User
from tenants.scheduling import booking
from tenants.scheduling.slots import YEARS

WEEK = timedelta(weeks=1)


def week_url(tenant: Tenant, day: date, **more: int) -> str:
    query = {"business": tenant.slug, "day": day.isoformat(), **more}
    return reverse("admin:week", query=query, fragment=None if more else f"day-{day}")


@require_safe
@for_one_business
def week(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    day = _day(request)
    monday = day - timedelta(days=day.weekday())
    may_work = holds_role(request.user, WORKERS, tenant.pk)
    moving = None
    if may_work and (pk := request.GET.get("moving", "")).isdecimal():
        moving = get_object_or_404(tenant.appointment_set, pk=pk)
    crew = list(tenant.technician_set.all())
    only = next((who for who in crew if str(who.pk) == request.GET.get("technician")), None)
    days = week_of(tenant, monday, timezone.now(), only=only, moving=moving)
    columns, today = days[0].columns, timezone.localdate()
    hours = columns[0].hours if columns else {}
    return show(
        request,
        "week",
        "Week",
        tenant=tenant,
        days=days,
        hours=[f"{hour % 12 or 12} {'AM' if hour < 12 else 'PM'}" for hour in hours],
        today=today,
        # The days before this one are folded away.
        first_open=min(day, today) if today < monday + WEEK else monday,
        by_technician=len(columns) > 1,
        crew=crew,
        only=only,
        earlier=monday - WEEK,
        later=monday + WEEK,
        moving=moving,
        may_work=may_work,
        may_close=holds_role(request.user, OWNERS, tenant.pk),
        has_crew=len(crew) > 1,
        has_calendars=tenant.calendar_set.exists(),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_one_business
def close_day(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    user, day = require(request, OWNERS, tenant), _day(request)
    start, end = span_of(day, tenant.zone)
    booked = tenant.appointment_set.filter(
        status=Appointment.Status.BOOKED,
        progress__in=["", Appointment.Progress.ON_THE_WAY],
        starts_at__gte=max(start, timezone.now()),
        starts_at__lt=end,
    )
    holiday = tenant.holiday_set.filter(date=day).first()
    when = dateformat.format(day, "l j F")
    if request.method != "POST":
        title = f"Closed on {when}" if holiday else f"Close on {when}?"
        context = {"booked": booked, "holiday": holiday, "back": week_url(tenant, day)}
        return show(request, "close_day", title, **context)
    if "reopen" in request.POST:
        if holiday:
            holiday.delete()
            audit.record(tenant, f"Opened again on {when}.", by=user)
        messages.success(request, f"Open again on {when}.")
    else:
        # Closed first, so that no caller takes a time as it comes free.
        if Holiday.objects.get_or_create(tenant=tenant, date=day)[1]:
            audit.record(tenant, f"Closed on {when}.", by=user)
        messages.success(request, f"Closed on {when}. Ori offers no times that day.")
        ticked = request.POST.getlist("cancel")
        _cancel(request, user, [each for each in booked if str(each.pk) in ticked])
        if kept := booked.all().count():
            messages.warning(request, f"{kept} booking{pluralize(kept, ' stands,s stand')}.")
    return redirect(week_url(tenant, day))


def _cancel(request: HttpRequest, user: User, appointments: list[Appointment]) -> None:
    for appointment in appointments:
        booking.cancel(appointment, now=timezone.now())
        audit.record(appointment, "Cancelled, as the business is closed that day.", by=user)
        report(request, appointment, "cancelled")


def report(request: HttpRequest, appointment: Appointment, done: str) -> None:
    """Say what was done, and whether the customer will hear of it."""
    news, to = f"{appointment}: {done}.", appointment.caller_number
    if appointment.ends_at <= timezone.now():
        messages.success(request, news)
    else:
        _say_who_hears(request, news, appointment, to, f"Ori is texting {to}.")


def report_progress(request: HttpRequest, appointment: Appointment, words: str) -> None:
    news = f"{appointment}: {words}."
    door, booker = appointment.site_phone, appointment.caller_number
    to = door if door and not (booker and _obstacle(appointment.tenant, door)) else booker
    if appointment.progress != Appointment.Progress.ON_THE_WAY:
        messages.success(request, news)
    else:
        _say_who_hears(request, news, appointment, to, f"Ori texts {to}, once.")


def _say_who_hears(
    request: HttpRequest, news: str, appointment: Appointment, mobile: str, texted: str
) -> None:
    if not mobile:
        number = f" on {appointment.phone}" if appointment.phone else ""
        messages.warning(request, f"{news} There is no mobile to text, so tell them{number}.")
    elif why := _obstacle(appointment.tenant, mobile):
        messages.warning(request, f"{news} {why} Tell them on {appointment.phone or mobile}.")
    elif twilio_for(appointment.tenant) is None:
        messages.warning(request, f"{news} Their text is saved, but needs a Twilio account to go.")
    else:
        messages.success(request, f"{news} {texted}")


def _obstacle(tenant: Tenant, number: str) -> str:
    return "".join(each(tenant, number) for each in registry.text_obstacles)


def _day(request: HttpRequest) -> date:
    try:
        day = date.fromisoformat(request.GET.get("day") or timezone.localdate().isoformat())
    except ValueError:
        raise Http404 from None
    if day.year not in YEARS:
        raise Http404
    return day
