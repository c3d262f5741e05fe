"""Who is sent, and when: skills, shifts, lengths and windows."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ori.booking.business import Work
from tenants.models import Appointment, Holiday, OnCall, OpeningHours, Technician
from tenants.scheduling import booking, chosen_times
from tests.tenants.diary import NOW, at, book, race

GAS = Work(120, ("gas",), "Furnace repair")
# The Saturdays before Toronto's clocks go forward and back.
EVES = [date(2027, 3, 13), date(2027, 11, 6)]

spans = st.lists(
    st.sampled_from([0, 1, 4, 8, 12, 17, 22]), min_size=2, max_size=2, unique=True
).map(sorted)
skills = st.sets(st.sampled_from(["gas", "drains"]))
crews = st.lists(
    st.fixed_dictionaries({
        "skills": skills,
        "shift": st.none() | spans,
        "off": st.sets(st.integers(0, 2), max_size=1),
        "visits": st.sets(st.tuples(st.integers(0, 2), st.sampled_from([0, 4, 9, 13, 18]))),
    }),
    min_size=1,
    max_size=3,
)  # fmt: skip


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    eve=st.sampled_from(EVES),
    hours=spans,
    crew=crews,
    needs=skills,
    minutes=st.sampled_from([30, 60, 150]),
    travel=st.sampled_from([0, 30]),
    closed=st.sets(st.integers(0, 2), max_size=1),
)
def test_exactly_the_slots_that_break_no_rule_are_offered(
    plumbing, eve, hours, crew, needs, minutes, travel, closed
):
    zone, length, gap = plumbing.zone, timedelta(minutes=minutes), timedelta(minutes=travel)

    def moment(day, hour):
        return datetime.combine(eve + timedelta(days=day), time(hour), zone).astimezone(UTC)

    def can_take(who, day, start):
        opens, closes = who["shift"] or hours
        visits = (moment(*each) for each in who["visits"])
        return (
            needs <= who["skills"]
            and day not in who["off"]
            and moment(day, opens) <= start <= moment(day, closes) - length
            and all(
                start + length + gap <= x or x + timedelta(hours=2) + gap <= start for x in visits
            )
        )

    expected = {
        start
        for day in {0, 1, 2} - closed
        for start in (moment(day, hour) for hour in range(*hours))
        if start + length <= moment(day, hours[1]) and any(can_take(x, day, start) for x in crew)
    }
    with transaction.atomic():
        plumbing.travel_minutes, plumbing.notice_hours, plumbing.horizon_days = travel, 0, 2
        OpeningHours.objects.all().delete()
        Technician.objects.all().delete()
        for weekday in range(7):
            plumbing.openinghours_set.create(
                weekday=weekday, opens=time(hours[0]), closes=time(hours[1])
            )
        for day in closed:
            Holiday.objects.create(tenant=plumbing, date=eve + timedelta(days=day))
        for who in crew:
            technician = plumbing.technician_set.create(
                skills=sorted(who["skills"]),
                hours="daily {:02}:00-{:02}:00".format(*who["shift"]) if who["shift"] else "",
                days_off=[eve + timedelta(days=day) for day in who["off"]],
            )
            for start in (moment(*each) for each in who["visits"]):
                technician.appointments.create(
                    tenant=plumbing,
                    key=f"{technician.pk} {start}",
                    starts_at=start,
                    ends_at=start + timedelta(hours=2),
                )
        found = booking.open_slots(plumbing, moment(0, 0), work=Work(minutes, tuple(needs)))
        transaction.set_rollback(True)
    assert {each.astimezone(UTC) for each in found} == expected


@pytest.mark.django_db(transaction=True)
def test_of_fifty_racers_with_jobs_of_mixed_lengths_none_overlap(plumbing):
    plumbing.travel_minutes = 15
    Technician.objects.create(tenant=plumbing, name="Second")

    def racer(n):
        return book(
            plumbing, at(2, 8 + n % 6), key=f"racer {n}", work=Work([30, 60, 90, 180][n % 4])
        )

    won = [each for each in race(plumbing, 50, racer) if isinstance(each, Appointment)]
    assert len(won) == Appointment.objects.count() >= 2
    for technician in Technician.objects.all():
        for one, then in pairwise(technician.appointments.all()):
            assert one.ends_at + timedelta(minutes=15) <= then.starts_at


def test_work_goes_to_those_who_can_do_it_and_is_spread_among_them(plumbing):
    for name in ("Mike", "Raj"):
        Technician.objects.create(tenant=plumbing, name=name, skills=["Gas"])
    sent = [book(plumbing, at(2, hour), key=str(hour), work=GAS) for hour in (8, 10, 12, 14)]
    assert [each.technician.name for each in sent] == ["Mike", "Raj", "Mike", "Raj"]
    assert sent[0].ends_at == at(2, 10)


def test_a_move_keeps_the_length_and_the_skill_and_gets_a_new_window(plumbing):
    plumbing.arrival_window_minutes = 120
    plumbing.save()
    Technician.objects.create(tenant=plumbing, name="Mike", skills=["gas"], hours="Tue-Wed 8-17")
    visit = book(plumbing, at(2, 8), work=GAS)
    assert visit.arrive_by == at(2, 10)
    with pytest.raises(booking.SlotTaken):
        booking.move(visit, starts_at=at(4, 9), now=NOW)
    moved = booking.move(visit, starts_at=at(3, 9), now=NOW)
    assert (moved.ends_at, moved.arrive_by, moved.service) == (at(3, 11), at(3, 11), GAS.service)


def test_a_chosen_time_spares_the_skilled_technician_where_it_can(plumbing):
    Technician.objects.update(skills=["gas"])
    Technician.objects.create(tenant=plumbing, name="Raj")
    assert chosen_times.keep(plumbing, "call:1", at(2, 10), now=NOW, lasting=timedelta(minutes=5))
    assert at(2, 10) in booking.open_slots(plumbing, NOW, work=GAS)


def test_a_job_is_reassigned_only_to_someone_who_is_free(plumbing):
    raj = Technician.objects.create(tenant=plumbing, name="Raj")
    visit, other = book(plumbing, at(2, 10)), book(plumbing, at(2, 10), key="other")
    with pytest.raises(booking.SlotTaken):
        booking.reassign(visit, raj, now=NOW)
    booking.cancel(other, now=NOW)
    assert booking.reassign(visit, raj, now=NOW).technician == raj


def test_the_rota_goes_by_day_and_hour(plumbing):
    OnCall.objects.create(tenant=plumbing, name="Mike", number="+14165550111", hours="Mon 17-8")
    OnCall.objects.create(tenant=plumbing, name="Raj", number="+14165550112", hours="Sat-Sun")
    rota = [plumbing.on_rota(moment) for moment in (at(1, 12), at(2, 3), at(6, 23, 59))]
    assert rota == [[], ["+14165550111"], ["+14165550112"]]
