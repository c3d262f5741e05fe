from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from redis import RedisError

from ori.dialogue.wording import write_phone
from ori.net.throttle import count, network_of
from tenants.accounts import audit
from tenants.booking_page.forms import CHANGED_MEANWHILE, OUTSIDE_AREA, DetailsForm
from tenants.booking_page.links import booking_for
from tenants.events import outbox
from tenants.models import Appointment
from tenants.scheduling import booking
from tenants.scheduling.holds import DETAILS
from tenants.scope import across_tenants, tenant_scope

ADDRESS_REFUSED = "appointment.address_refused"

REQUESTS_A_MINUTE = 30
# Each one texts dispatch.
CHANGES_A_DAY = 5
CUSTOMER = "The customer, by their link"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}

_while_redis_is_down = LocMemCache("booking-page", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


# No cookie opens this page, so CSRF cannot.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def booking_page(request: HttpRequest, token: str) -> HttpResponse:
    response = _respond(request, token, timezone.now())
    for name, value in HEADERS.items():
        response[name] = value
    return response


def _respond(request: HttpRequest, token: str, now: datetime) -> HttpResponse:
    if _count(network_of(request.META["REMOTE_ADDR"]), timedelta(minutes=1)) > REQUESTS_A_MINUTE:
        return _closed(request, "Too many tries", "Please try again in a minute.", 429)
    with across_tenants():
        appointment = booking_for(token, now)
    if appointment is None:
        reason = "The visit may be over or cancelled. Please phone or text the business."
        return _closed(request, "This link no longer works", reason, 404)
    with tenant_scope(appointment.tenant), timezone.override(appointment.tenant.zone):
        if request.method == "POST":
            return _take(request, DetailsForm(appointment, request.POST), now)
        return _page(request, DetailsForm(appointment))


def _take(request: HttpRequest, form: DetailsForm, now: datetime) -> HttpResponse:
    appointment, done = form.appointment, redirect(f"{request.path}?saved")
    if form.is_valid() and not (form.corrections() or appointment.unverified or form.is_stale):
        return done
    if form.is_stale:
        return _page(request, DetailsForm(appointment), CHANGED_MEANWHILE, 409)
    is_outside = form.has_error("address", OUTSIDE_AREA)
    if form.errors and not is_outside:
        return _page(request, form, status=400)
    if _count(f"changes:{appointment.pk}", timedelta(days=1)) > CHANGES_A_DAY:
        too_many = "This booking has been changed too often today. Please phone us."
        return _page(request, DetailsForm(appointment), too_many, 429)
    try:
        if is_outside:
            _refuse_address(appointment, form.fields["address"].clean(form.data["address"]), now)
            return _page(request, form, status=400)
        _save(appointment, form.corrections(), now)
    except (booking.SlotTaken, booking.CalendarUnavailable):
        return _page(request, form, "That could not be saved. Please try again, or phone us.", 503)
    return done


def _save(appointment: Appointment, corrections: dict[str, str], now: datetime) -> None:
    edits = [
        f"{field.capitalize()}: {getattr(appointment, field) or 'empty'} → {value or 'empty'}"
        for field, value in corrections.items()
    ]
    details: dict[str, Any] = {
        field: getattr(appointment, field) for field in DETAILS
    } | corrections
    booking.amend(appointment, **details, starts_at=appointment.starts_at, now=now, unverified=())
    audit.record(appointment, "\n".join(edits) or "Details checked.", by=CUSTOMER)


def _refuse_address(appointment: Appointment, address: str, now: datetime) -> None:
    """They have said that the booked address is wrong, so no van may trust it."""
    outbox.publish(appointment.tenant, ADDRESS_REFUSED, appointment=appointment.pk, address=address)
    booking.mark(appointment, unverified={*appointment.unverified, "address"}, now=now)


def _count(key: str, period: timedelta) -> int:
    try:
        return count(cache, f"booking-page:{key}", period)
    except RedisError:
        return count(_while_redis_is_down, key, period)


def _page(
    request: HttpRequest, form: DetailsForm, problem: str = "", status: int = 200
) -> HttpResponse:
    appointment = form.appointment
    line = appointment.tenant.line
    context = {
        "appointment": appointment,
        "form": form,
        "problem": problem,
        "is_saved": request.method != "POST" and "saved" in request.GET,
        "line": line,
        "written_line": line and write_phone(line),
    }
    return render(request, "booking/details.html", context, status=status)


def _closed(request: HttpRequest, title: str, reason: str, status: int) -> HttpResponse:
    return render(request, "booking/closed.html", {"title": title, "reason": reason}, status=status)
