"""Running the day by hand: services, reassigning, and how each job is going."""

from datetime import date

import pytest

from calls.models import Call
from ori.booking.business import Work
from outreach.compliance import consent
from outreach.models import Message
from outreach.notices import reminders
from outreach.sending import send
from tenants.events import outbox
from tenants.models import Appointment, Change
from tenants.privacy.erasure import erase
from tenants.privacy.people import find_person
from tenants.scheduling import booking
from tests.calls.conversation.test_texts import ring
from tests.outreach.phone import Phone, send_all
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book

DOOR = "+14165550188"
NEW = {**DETAILS, "starts_at": "2027-03-02T10:00", "key": "0" * 32, "service": "Furnace repair"}

pytestmark = pytest.mark.usefixtures("monday")


@pytest.fixture
def mike(plumbing):
    plumbing.call_out_fee, plumbing.arrival_window_minutes = "$89", 120
    plumbing.save()
    plumbing.service_set.create(name="Furnace repair", minutes=150, skill="gas")
    return plumbing.technician_set.create(name="Mike", skills=["Gas"])


def url(appointment, page):
    return f"/admin/tenants/appointment/{appointment.pk}/{page}/"


def add(client, tenant, **given):
    return client.post(f"/admin/tenants/appointment/add/?tenant={tenant.pk}", NEW | given)


def mark(client, appointment, progress):
    page = client.post(url(appointment, "mark"), {"progress": progress}, follow=True)
    outbox.deliver_pending(appointment.tenant)
    return page


def on_the_way():
    return Message.objects.filter(kind=Message.Kind.ON_THE_WAY)


def test_a_booking_by_hand_takes_its_services_length_and_skill(owner, plumbing, mike):
    sam = plumbing.technician_set.first()
    assert "needs gas, which Sam (demo) lacks" in add(owner, plumbing, technician=sam.pk).text
    add(owner, plumbing, fee="on", site_name="Maria Costa", site_phone="416 555 0188")
    booked = Appointment.objects.get()
    assert (booked.technician, booked.ends_at, booked.site_phone) == (mike, at(2, 12, 30), DOOR)
    page = words(owner.get(url(booked, "change")))
    for fact in ["between 10:00 AM and 12:00 PM", "$89, accepted", "Maria Costa", "needs gas"]:
        assert fact in page

    mike.skills = []
    mike.save()
    assert "which no technician has" in add(owner, plumbing, key="1" * 32).text


def test_a_correction_changes_the_work_only_with_the_service(owner, plumbing, mike):
    booked = book(plumbing, at(2, 10), work=Work(45, (), "Since renamed"), fee="$70")
    same = NEW | {"service": "Since renamed", "fee": "on", "technician": booked.technician_id}
    owner.post(url(booked, "amend"), same | {"site_name": "Maria"})
    booked.refresh_from_db()
    assert (booked.ends_at, booked.fee, booked.site_name) == (at(2, 10, 45), "$70", "Maria")

    owner.post(url(booked, "amend"), NEW)
    booked.refresh_from_db()
    assert (booked.ends_at, booked.fee, booked.technician) == (at(2, 12, 30), "", mike)


def test_whoever_is_free_is_first_someone_who_is_working(plumbing, mike):
    plumbing.technician_set.exclude(pk=mike.pk).update(days_off=[date(2027, 3, 2)])
    first, second = (book(plumbing, at(2, 10), key=key, by_hand=True) for key in "ab")
    assert first.technician == mike != second.technician


def test_reassigning_points_out_obstacles_and_tells_only_dispatch(owner, plumbing, mike):
    sam = plumbing.technician_set.first()
    furnace = book(plumbing, at(1, 13), work=Work(60, ("gas",)))
    tap = book(plumbing, at(1, 13), key="tap")
    assert "Sam (demo): busy then, lacks gas" in words(owner.get(url(furnace, "reassign")))
    assert "That time is taken" in owner.post(url(furnace, "reassign"), {"technician": sam.pk}).text
    booking.cancel(tap, now=NOW)
    mark(owner, furnace, "on_the_way")
    Message.objects.all().delete()

    owner.post(url(furnace, "reassign"), {"technician": sam.pk})
    outbox.deliver_pending(plumbing)
    furnace.refresh_from_db()
    assert (furnace.technician, furnace.progress) == (sam, "")
    assert Message.objects.get().to == plumbing.owner_number
    assert Change.objects.first().what == "Technician: Mike → Sam (demo)"


def test_on_the_way_is_texted_once_for_a_visit(owner, plumbing, twilio):
    booked = book(plumbing, at(1, 13))
    for progress in ["on_the_way", "on_the_way", "", "on_the_way"]:
        mark(owner, booked, progress)
        on_the_way().update(created_at=NOW)
        send_all(NOW)
    assert [each["To"] for each in twilio.messages if "on the way to 9 Alder" in each["Body"]] == [
        CALLER
    ]
    booking.move(booked, starts_at=at(1, 15), now=NOW)
    mark(owner, booked, "on_the_way")
    assert on_the_way().count() == 2


def test_it_goes_to_the_door_with_no_address_and_is_erased_with_the_booker(owner, plumbing):
    mark(owner, book(plumbing, at(1, 13), site_phone=DOOR), "on_the_way")
    text = on_the_way().get()
    assert text.to == DOOR and "Alder" not in text.body and "STOP" in text.body
    erase(find_person(plumbing, CALLER).dossier, by="Sam", now=NOW, cancel_appointments=True)
    assert not on_the_way().exists()


def test_a_door_that_opted_out_leaves_it_to_the_booker(owner, plumbing):
    consent.opt_out(plumbing, DOOR, reason="STOP", now=NOW)
    mark(owner, book(plumbing, at(1, 13), site_phone=DOOR), "on_the_way")
    assert on_the_way().get().to == CALLER


@pytest.mark.parametrize("cause", ["opted out", "no longer", "too long"])
def test_the_send_rules_stop_it(owner, plumbing, twilio, cause):
    booked = book(plumbing, at(1, 13))
    mark(owner, booked, "on_the_way")
    if cause == "opted out":
        consent.opt_out(plumbing, CALLER, reason="STOP", now=NOW)
    elif cause == "no longer":
        mark(owner, booked, "done")
    on_the_way().update(created_at=NOW, due_at=NOW)
    send.send(on_the_way().get().pk, now=at(1, 11) if cause == "too long" else NOW)
    assert cause in on_the_way().get(status="blocked").reason and not twilio.messages


def test_what_cannot_be_marked(owner, plumbing, become):
    tomorrow, today = book(plumbing, at(2, 13)), book(plumbing, at(1, 13))
    assert "Only one of today" in mark(owner, tomorrow, "on_the_way").text
    assert mark(owner, today, "lost").status_code == 400
    owner.get(url(today, "mark"), {"progress": "done"})
    become("viewer")
    assert mark(owner, today, "done").status_code == 403
    assert "No-show" not in words(owner.get("/admin/week/"))
    assert not Appointment.objects.exclude(progress="").exists()


@pytest.mark.parametrize("progress", ["done", "no_show"])
def test_a_finished_job_gets_no_reminder(owner, plumbing, twilio, progress):
    early, waiting = book(plumbing, at(3, 10)), book(plumbing, at(3, 11))
    mark(owner, early, progress)
    reminders.sweep(at(2, 12))
    reminder = Message.objects.filter(kind=Message.Kind.REMINDER)
    assert reminder.get().appointment == waiting
    mark(owner, waiting, progress)
    reminder.update(created_at=at(2, 12), due_at=at(2, 12))
    send.send(reminder.get().pk, now=at(2, 12))
    assert reminder.get().status == "blocked"


@pytest.mark.parametrize("channel", ["call", "text"])
def test_where_is_he_is_answered_from_the_mark(owner, plumbing, channel):
    def ask():
        if channel == "text":
            return Phone(plumbing).says("Where is he?")
        call = ring(plumbing, "Where is he?")
        Call.objects.update(ended_at=NOW)
        return call.turns.last().said

    booked = book(plumbing, at(1, 9), by_hand=True)
    mark(owner, booked, "on_the_way")
    assert "Your technician is on the way" in ask()
    mark(owner, booked, "")
    assert "is on the way" not in ask()
