import csv
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from outreach import migrations
from outreach.models import Lead, TextingSetup, Thread
from outreach.threads import sheets
from tenants.models import Membership
from tenants.scheduling import booking
from tenants.scope import tenant_scope
from tests.outreach.phone import Phone
from tests.standins.google_sheets import GoogleSheets
from tests.tenants.diary import CALLER, NOW, at, book

LATER = NOW + timedelta(hours=1)


def test_the_export_is_one_business_s_leads_and_holds_no_formula(plumbing, rival, member, client):
    Phone(plumbing).says("Hi, I'm Zoë Côté")
    Lead.objects.update(summary='=SUM(1,2) "quoted"')
    with tenant_scope(rival):
        Phone(rival).says("Hi, I'm Robin")
    client.force_login(member)
    content = client.get("/admin/outreach/lead/export/").content
    (lead,) = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert (lead["Name"], lead["Number"]) == ("Zoë Côté", f"'{CALLER}")
    assert lead["Summary"] == '\'=SUM(1,2) "quoted"'


def test_a_viewer_cannot_export_even_as_an_owner_elsewhere(plumbing, rival, member, client):
    Phone(plumbing).says("Hi, I'm Dana")
    client.force_login(member)
    Membership.objects.update(role=Membership.Role.VIEWER)
    assert client.get("/admin/outreach/lead/export/").status_code == 403
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role=Membership.Role.OWNER)
    elsewhere = client.get("/admin/outreach/lead/export/")
    assert elsewhere.status_code == 200 and "Dana" not in elsewhere.text


@pytest.fixture
def sheet(agency, settings):
    with GoogleSheets() as server:
        settings.GOOGLE_TOKEN_URL = f"{server.url}/token"
        settings.GOOGLE_SHEETS_URL = f"{server.url}/v4"
        link = f"https://docs.google.com/spreadsheets/d/{server.sheet_id}/edit#gid=0"
        TextingSetup.objects.update(sheet_url=link, sheet_key=server.key_file)
        Phone(agency).says("Hi, I'm Dana")
        yield server


def test_a_lead_is_appended_once_the_conversation_has_settled(sheet):
    for now, rows in [(NOW + timedelta(minutes=1), 0), (LATER, 1), (LATER, 1)]:
        sheets.sweep(now)
        assert len(sheet.rows) == rows
    assert sheet.rows[0][:3] == ["2027-03-01 09:30", "Dana", CALLER]


def test_a_customer_played_in_the_studio_stays_out_of_the_sheet(sheet):
    Thread.objects.update(in_studio=True)
    sheets.sweep(LATER)
    assert not sheet.rows


@pytest.mark.parametrize(("status", "rows"), [(403, 1), (429, 1), (503, 0)])
def test_only_a_certain_refusal_is_retried(sheet, status, rows):
    sheet.fail_next("POST", status, "refused")
    sheets.sweep(LATER)
    sheets.sweep(LATER)
    assert len(sheet.rows) == rows


def test_a_bad_key_is_shown_and_loses_nothing(sheet, client, staff):
    TextingSetup.objects.update(sheet_key="not a key")
    sheets.sweep(LATER)
    client.force_login(staff)
    assert "not reaching the Google Sheet" in client.get("/admin/").text
    assert Lead.objects.get().sheet == "pending"


def test_a_lead_says_what_the_diary_and_the_customer_s_page_say(plumbing, member, client):
    Phone(plumbing).says("Hi, I'm Priya")
    client.force_login(member)
    booked = book(plumbing, at(2, 10))
    booking.move(booked, starts_at=at(3, 11), now=NOW)
    assert "2027-03-03 11:00" in client.get("/admin/outreach/lead/export/").text
    Lead.objects.update(sheet="added")
    client.post(f"/admin/tenants/appointment/{booked.pk}/cancel/")
    assert "2027-03-03" not in client.get("/admin/outreach/lead/export/").text
    assert Lead.objects.values_list("name", "booked_for", "sheet").get() == (
        "Priya Raman",
        None,
        "pending",
    )


def test_leads_stored_with_an_old_time_are_put_right(plumbing):
    for number in (CALLER, "+14165550143"):
        Phone(plumbing, number).says("Hi, I'm Priya")
    book(plumbing, at(3, 11))
    Lead.objects.update(booked_for=at(2, 10))
    [name] = [x.stem for x in Path(migrations.__file__).parent.glob("*_follow_the_diary.py")]
    import_module(f"outreach.migrations.{name}").follow_the_diary(apps, None)
    assert [each.booked_for for each in Lead.objects.order_by("pk")] == [at(3, 11), None]
