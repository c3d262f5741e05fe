"""Appending leads to a Google Sheet. A retry would add the row twice, so doubt is never retried."""

import re
from datetime import datetime, timedelta

import requests
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from google.auth.exceptions import GoogleAuthError

from outreach.models import Lead, TextingSetup
from outreach.threads.leads import row
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.google import access_token
from tenants.scope import across_tenants, tenant_scope

SCOPE = "https://www.googleapis.com/auth/spreadsheets"
TIMEOUT_S = 20
# Long enough for a conversation to end, so that a lead is usually one row.
SETTLED_AFTER = timedelta(minutes=10)
MOST_AT_ONCE = 500


def sweep(now: datetime | None = None) -> None:
    with across_tenants():
        setups = list(TextingSetup.objects.exclude(sheet_url=""))
    for setup in setups:
        with tenant_scope(setup.tenant_id):
            append_leads(setup, now or timezone.now())


def append_leads(setup: TextingSetup, now: datetime) -> None:
    if not (leads := _claim(setup, now)):
        return
    outcome, problem = _append(setup, [row(lead) for lead in leads])
    claimed = Lead.objects.filter(pk__in=[lead.pk for lead in leads], sheet=Lead.Sheet.UNCERTAIN)
    claimed.update(sheet=outcome)
    TextingSetup.objects.filter(pk=setup.pk).update(sheet_error=problem[:300])


@transaction.atomic
def _claim(setup: TextingSetup, now: datetime) -> list[Lead]:
    due = Lead.objects.filter(
        tenant=setup.tenant,
        thread__in_studio=False,
        sheet=Lead.Sheet.PENDING,
        updated_at__lte=now - SETTLED_AFTER,
    )
    unclaimed = due.order_by("id").select_for_update(skip_locked=True, of=["self"])
    leads = list(unclaimed[:MOST_AT_ONCE])
    due.filter(pk__in=[lead.pk for lead in leads]).update(sheet=Lead.Sheet.UNCERTAIN)
    return leads


def _append(setup: TextingSetup, rows: list[list[str]]) -> tuple[Lead.Sheet, str]:
    sheet_id = re.findall(r"/spreadsheets/d/([\w-]+)", setup.sheet_url)[0]
    try:
        token = access_token(setup.sheet_key, SCOPE, timeout_s=TIMEOUT_S)
    except (CalendarUnavailable, GoogleAuthError) as error:
        return Lead.Sheet.PENDING, str(error)
    try:
        answer = requests.post(
            f"{settings.GOOGLE_SHEETS_URL}/spreadsheets/{sheet_id}/values/A1:append",
            # Raw, or "=…" would run and a number would lose its plus.
            params={"valueInputOption": "RAW", "insertDataOption": "INSERT_ROWS"},
            json={"values": rows},
            headers={"Authorization": f"Bearer {token}"},
            timeout=TIMEOUT_S,
        )
    except requests.RequestException:
        return Lead.Sheet.UNCERTAIN, "Google did not answer. Check the sheet for the last leads."
    if answer.ok:
        return Lead.Sheet.ADDED, ""
    if answer.status_code >= 500:
        return Lead.Sheet.UNCERTAIN, "Google had an error. Check the sheet for the last leads."
    if answer.status_code == 429:
        return Lead.Sheet.PENDING, ""
    return Lead.Sheet.PENDING, "Google refused. Share the sheet with the service account."
