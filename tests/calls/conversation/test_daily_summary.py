from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from calls.conversation.daily_summary import day_due, sweep
from calls.models import Call, Emergency
from outreach.models import Message
from tenants.models import Appointment, Event, Tenant
from tenants.privacy.erasure import erase
from tenants.privacy.people import find_person
from tenants.scope import across_tenants, tenant_scope
from tests.tenants.diary import CALLER, at, book, race


@pytest.fixture
def at_six(plumbing):
    Tenant.objects.update(summary_at=time(18), dispatch_numbers=["+14165550109"])


def summaries(*sweeps):
    for now in sweeps:
        sweep(now)
    return list(Message.objects.filter(key__startswith="summary:"))


def rang(tenant, when, name="", **fields):
    usual = {"channel": "phone", "caller_number": CALLER, "disposition": "message"}
    result = {"name": name} if name else {}
    return Call.objects.create(
        tenant=tenant, started_at=when, ended_at=when, result=result, **usual | fields
    )


def test_none_is_sent_unless_the_owner_asks(plumbing):
    assert summaries(at(1, 18), at(1, 23, 59)) == []


def test_it_says_who_rang_what_was_booked_and_what_waits(plumbing, rival, at_six):
    rang(plumbing, at(1, 9), "Priya Raman", disposition="booked")
    rang(plumbing, at(1, 11), caller_number="+14165550143")
    book(plumbing, at(2, 10))
    tried = rang(plumbing, at(1, 12), "Tester", is_test=True)
    Emergency.objects.create(tenant=plumbing, call=tried, raised_at=at(1, 12))
    book(plumbing, at(2, 11), name="Tester")
    Appointment.objects.filter(name="Tester").update(status=Appointment.Status.TEST)
    Event.objects.update(created_at=at(1, 12))
    with tenant_scope(rival):
        rang(rival, at(1, 10), "Robin")

    assert summaries(at(1, 17, 59)) == []
    [text] = summaries(at(1, 18))
    assert text.to == plumbing.owner_number
    assert text.body.splitlines() == [
        "Demo Plumbing, since Sun 28 Feb 6:00 PM.",
        "2 calls: Priya Raman (booked); +1 416-555-0143 (message).",
        "1 booking: Priya Raman, Tue 2 Mar 10:00 AM.",
        "Waiting for you: Messages (1).",
    ]


def test_after_downtime_one_text_covers_the_gap(plumbing, at_six):
    for number in range(8):
        rang(plumbing, at(2, 9 + number), f"Caller {number}")
    first, second, third = summaries(at(1, 18), at(3, 3), at(3, 20), at(3, 21), at(4, 18))
    assert "since Mon 1 Mar 6:00 PM" in second.body and "; and 3 more." in second.body
    assert "No calls." in first.body and "No calls." in third.body


def test_each_business_has_its_own_clock(plumbing, rival, at_six):
    with across_tenants():
        Tenant.objects.update(summary_at=time(18))
        assert [each.tenant for each in summaries(at(1, 20))] == [plumbing]
        assert [each.tenant for each in summaries(at(1, 21))] == [plumbing, rival]


def test_erasure_takes_it_and_neither_that_nor_a_new_time_sends_another(plumbing, at_six):
    rang(plumbing, at(1, 9), "Priya Raman")
    assert summaries(at(1, 18))
    erase(find_person(plumbing, CALLER).dossier, by="Sam", now=timezone.now())
    Tenant.objects.update(summary_at=time(19))
    assert summaries(at(1, 18, 5), at(1, 19)) == []


@pytest.mark.django_db(transaction=True)
def test_sweeps_that_race_send_one(plumbing, at_six, twilio, eager_tasks):
    assert race(plumbing, 4, lambda _: sweep(at(1, 18))) == [None] * 4
    assert len(twilio.messages) == 1


@given(
    st.sampled_from([time(0), time(1, 30), time(2, 30), time(18), time(23, 59)]),
    st.sampled_from(["America/Toronto", "America/Santiago", "Asia/Kolkata"]),
    st.sampled_from([(3, 12), (4, 2), (9, 3), (11, 5)]),
    st.integers(0, 4),
)
def test_every_day_comes_due_in_turn_and_on_time_across_clock_changes(wanted, name, eve, offset):
    zone, start = ZoneInfo(name), datetime(2027, *eve, 0, offset, tzinfo=UTC)
    first_due = {}
    for now in (start + timedelta(minutes=5 * n) for n in range(12 * 24 * 5)):
        if day := day_due(wanted, zone, now):
            first_due.setdefault(day, now)
    days = list(first_due)
    assert len(days) >= 4 and days == [days[0] + timedelta(days=n) for n in range(len(days))]
    for day in days[2:]:
        late = first_due[day] - datetime.combine(day, wanted, zone)
        assert timedelta(0) <= late < timedelta(minutes=5)
