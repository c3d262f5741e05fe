from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin
from tenants.console.forms import TenantForm
from tenants.console.navigation import Notice, Place, Section
from tenants.models import Calendar
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.fetching import ask
from tenants.scheduling.calendars.ical import TOO_MANY
from tenants.scheduling.calendars.remote import TOO_SLOW
from tenants.scheduling.slots import Span

READ_LATER = (
    "It is too slow to read during a call, so Ori will read it in the background. "
    "Look at its status in a few minutes."
)


class CalendarForm(TenantForm):
    def clean(self) -> dict[str, Any]:
        given = super().clean()
        kind, address = given.get("kind"), given.get("address", "")
        if kind == Calendar.Kind.ICS and address:
            self.add_error("address", "Leave this empty, and put the link under Secret.")
        elif kind != Calendar.Kind.ICS and not address:
            self.add_error("address", "Say which calendar this is.")
        elif kind == Calendar.Kind.CALDAV and not _is_plain_url(address):
            self.add_error("address", "Enter an https:// address with no password in it.")
        # Otherwise a saved password could be read back by pointing it at another server.
        redirected = {"kind", "address"} & set(self.changed_data)
        if not given.get("secret") or (redirected and "secret" not in self.changed_data):
            self.add_error("secret", "Enter the key, password or link for this calendar.")
        return given


def _is_plain_url(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in {"http", "https"} and parts.password is None


@admin.register(Calendar)
class CalendarAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "calendar_month",
        10,
        hint="Connect a Google, CalDAV or ICS calendar, and Ori books around it.",
    )
    editors = OWNERS
    form = CalendarForm
    list_display = ["technician", "kind", "state"]
    list_select_related = ["technician"]
    fields = ["technician", "kind", "address", "username", "secret", "state"]
    readonly_fields = ["state"]
    actions = ["try_again"]

    @admin.display(description="Status")
    def state(self, calendar: Calendar) -> str:
        if not calendar.pk:
            return "Tried when you save."
        how = "Connected. It is slow, so Ori reads it every five minutes" if calendar.copy else ""
        return calendar.last_error or ". ".join(
            filter(None, [how or "Connected", calendar.remarks])
        )

    def save_model(self, request: HttpRequest, obj: Calendar, *args: Any) -> None:
        super().save_model(request, obj, *args)
        transaction.on_commit(partial(self.try_again, request, [obj]))

    @admin.action(description="Test the connection", permissions=["change"])
    def try_again(self, request: HttpRequest, calendars: Any) -> None:
        now = timezone.now()
        week = Span(now, now + timedelta(days=7))
        for calendar in calendars:
            # The next sweep then reads it in full.
            Calendar.objects.filter(pk=calendar.pk).update(read_at=None)
            try:
                busy = ask(calendar, lambda remote: remote.busy(week))
            except CalendarUnavailable as error:
                if calendar.kind == Calendar.Kind.ICS and str(error) in (TOO_SLOW, TOO_MANY):
                    messages.warning(request, f"{calendar}. {READ_LATER}")
                else:
                    messages.error(request, f"{calendar}. {error}")
            else:
                count = sum(each.span.overlaps(week) for each in busy)
                messages.success(request, f"{calendar} answers. Busy times this week: {count}.")

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(
                f"{calendar}. {calendar.last_error or calendar.remarks}",
                reverse("admin:tenants_calendar_change", args=[calendar.pk]),
            )
            for calendar in Calendar.objects.exclude(last_error="", remarks="").select_related(
                "technician"
            )
        ]
