"""A business's appointments as a calendar to subscribe to. The link is the only credential."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tenants.models import Appointment, Tenant
from tenants.scheduling.calendars.entries import Entry
from tenants.scheduling.calendars.ical import write_calendar
from tenants.scope import across_tenants, tenant_scope

HISTORY = timedelta(days=90)


def feed_url(tenant: Tenant) -> str:
    return settings.ORI_PUBLIC_URL + reverse("calendar-feed", args=[tenant.feed_token])


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    with across_tenants():
        tenant = get_object_or_404(Tenant, feed_token=token)
    with tenant_scope(tenant):
        booked = Appointment.objects.select_related("technician").filter(
            status=Appointment.Status.BOOKED, starts_at__gte=timezone.now() - HISTORY
        )
        entries = [Entry.of(each, uid=f"ori-{tenant.slug}-{each.pk}") for each in booked]
    return HttpResponse(
        write_calendar(entries, name=" ".join(tenant.name.split())),
        content_type="text/calendar; charset=utf-8",
    )
