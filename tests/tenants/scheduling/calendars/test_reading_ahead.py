"""Links that are too slow for a call, and events that an owner should hear about."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tenants.models import Calendar
from tenants.scheduling.calendars import reading_ahead
from tenants.scheduling.calendars.remote import TOO_SLOW
from tests.tenants.diary import NOW, hours_open
from tests.tenants.scheduling.calendars.test_occurrences import JOB, calendar

ALL_BUT_NINE = [8, *range(10, 17)]


@pytest.fixture
def publish(connect, httpserver, monkeypatch):
    def publish(*events, minutes_on=0):
        monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(minutes=minutes_on))
        httpserver.clear()
        httpserver.expect_request("/kim@a.example/basic.ics").respond_with_data(calendar(*events))

    connect("ics", secret=httpserver.url_for("/kim%40a.example/basic.ics"))
    return publish


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(reading_ahead, "QUICK_S", 0)


def test_years_of_history_are_read_while_no_caller_waits(plumbing, publish, slow, httpserver):
    days = (NOW - timedelta(hours=5 * n + 48) for n in range(20_000))
    notes = "DESCRIPTION:" + "Replace the valve. " * 30
    publish(JOB, *(f"UID:{n}\nDTSTART:{x:%Y%m%dT%H%M%S}\n{notes}" for n, x in enumerate(days)))
    Calendar.objects.update(last_error=TOO_SLOW)
    reading_ahead.sweep()

    assert hours_open(plumbing, 4) == ALL_BUT_NINE
    assert len(httpserver.log) == 1 and not Calendar.objects.get().last_error


def test_a_copy_is_renewed_every_five_minutes(plumbing, publish, slow):
    publish()
    reading_ahead.sweep()
    for minutes, is_free in [(4, True), (5, False)]:
        publish(JOB, minutes_on=minutes)
        reading_ahead.sweep()
        assert (9 in hours_open(plumbing, 4)) == is_free


@pytest.mark.parametrize("change", ["time", "link", "horizon"])
def test_a_copy_that_no_longer_holds_is_not_believed(plumbing, publish, slow, change):
    publish()
    reading_ahead.sweep()
    publish(JOB, minutes_on=16 if change == "time" else 1)
    if change == "link":
        Calendar.objects.update(secret=Calendar.objects.get().secret + "?new")
    elif change == "horizon":
        plumbing.horizon_days += 100

    assert hours_open(plumbing, 4)[:8] == ALL_BUT_NINE


def test_a_quick_link_is_always_read_afresh(plumbing, publish, monkeypatch):
    monkeypatch.setattr(reading_ahead, "QUICK_S", 1000)
    publish()
    reading_ahead.sweep()
    publish(JOB)
    assert hours_open(plumbing, 4) == ALL_BUT_NINE


def test_a_link_names_whose_declining_counts(plumbing, publish):
    publish(f"{JOB}\nATTENDEE;PARTSTAT=DECLINED:mailto:kim@a.example")
    assert 9 in hours_open(plumbing, 4)


def test_an_odd_event_is_noted_until_it_is_corrected(publish):
    publish(JOB, "SUMMARY:Priya Raman\nDTSTART:20270310T150000\nDTEND:later")
    reading_ahead.sweep()
    remarks = Calendar.objects.get().remarks
    assert "2027-03-10" in remarks and "Priya" not in remarks

    publish(JOB, minutes_on=60)
    reading_ahead.sweep()
    assert not Calendar.objects.get().remarks


def test_an_odd_event_is_shown_to_the_owner(publish, client, admin_user):
    publish(JOB, "DTSTART:20270310T150000\nDTEND:later")
    reading_ahead.sweep()
    client.force_login(admin_user)
    for page in ("/admin/", "/admin/tenants/calendar/"):
        assert "An event of 2027-03-10" in client.get(page).text
