from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from ori.booking.hours import Shift
from tenants.scheduling.slots import Rules, Span, clear_of, offered
from tests.tenants.diary import NOW, TORONTO, at

HOUR = timedelta(hours=1)
WEEKDAYS = Rules(
    zone=TORONTO,
    hours=[Shift(day, time(8), time(17)) for day in range(5)],
    holidays=set(),
    job=HOUR,
    step=HOUR,
    notice=2 * HOUR,
    horizon_days=14,
)
SUNDAY_NIGHT = replace(WEEKDAYS, hours=[Shift(6, time(0), time(5))], horizon_days=3)


def starts(rules, now):
    return [job.start.astimezone(rules.zone) for job in offered(rules, now)]


def minutes(least, most):
    return st.integers(least, most).map(lambda count: timedelta(minutes=count))


windows = st.lists(st.integers(0, 47), min_size=2, max_size=2, unique=True).map(
    lambda halves: [time(half // 2, half % 2 * 30) for half in sorted(halves)]
)
any_rules = st.builds(
    Rules,
    zone=st.sampled_from(
        ["America/Toronto", "Europe/London", "Asia/Kolkata", "Australia/Lord_Howe"]
    ).map(ZoneInfo),
    hours=st.lists(
        st.builds(lambda day, w: Shift(day, *w), st.integers(0, 6), windows), max_size=9
    ),
    holidays=st.sets(st.dates(date(2027, 3, 8), date(2027, 4, 10)), max_size=8),
    job=minutes(15, 240),
    step=minutes(15, 120),
    notice=minutes(0, 3000),
    horizon_days=st.integers(0, 14),
)
near_clock_changes = st.builds(
    lambda month, offset: datetime(2027, month, 1, tzinfo=UTC) + offset,
    st.sampled_from([3, 10]),
    minutes(0, 38 * 24 * 60),
)
spans = st.builds(
    lambda start, length: Span(NOW + start, NOW + start + length), minutes(0, 600), minutes(0, 200)
)


@given(any_rules, near_clock_changes)
def test_every_offer_keeps_every_rule(rules, now):
    jobs = offered(rules, now)
    assert jobs == sorted(set(jobs))
    for job in jobs:
        start, end = job.start.astimezone(rules.zone), job.end.astimezone(rules.zone)
        assert job.end - job.start == rules.job
        assert job.start >= now + rules.notice
        assert (start.date() - now.astimezone(rules.zone).date()).days <= rules.horizon_days
        assert start.date() not in rules.holidays and end.date() == start.date()
        assert any(
            hours.weekday == start.weekday()
            and hours.opens <= start.time()
            and end.time() <= hours.closes
            and not (start - datetime.combine(start, hours.opens, rules.zone)) % rules.step
            for hours in rules.hours
        )


@given(st.lists(spans), st.lists(spans))
def test_clearing_agrees_with_checking_every_pair(jobs, busy):
    jobs = sorted(job for job in jobs if job.start < job.end)
    expected = [job for job in jobs if not any(job.overlaps(span) for span in busy)]
    assert list(clear_of(jobs, busy)) == expected


def test_a_fortnight_from_monday_morning():
    found = starts(WEEKDAYS, NOW)
    assert (found[0], found[-1], len(found)) == (at(1, 12), at(15, 16), 5 + 10 * 9)


def test_opening_time_follows_the_wall_clock_across_a_change():
    opening = {job.start.day: job.start.hour for job in reversed(offered(WEEKDAYS, NOW))}
    assert (opening[12], opening[15]) == (13, 12)


def test_the_hour_that_spring_skips_is_not_offered():
    assert [start.hour for start in starts(SUNDAY_NIGHT, at(13, 9))] == [0, 1, 3, 4]


def test_the_hour_that_autumn_repeats_is_offered_once():
    saturday = datetime(2027, 11, 6, 9, tzinfo=TORONTO)
    assert [start.hour for start in starts(SUNDAY_NIGHT, saturday)] == [0, 1, 2, 3, 4]


def test_notice_is_real_hours_across_a_change():
    assert starts(SUNDAY_NIGHT, at(14, 0, 30))[0] == at(14, 4)


def test_no_job_runs_through_lunch():
    split = [Shift(1, time(8), time(12)), Shift(1, time(13), time(16))]
    rules = replace(WEEKDAYS, hours=split, job=2 * HOUR, horizon_days=1)
    assert [start.hour for start in starts(rules, NOW)] == [8, 9, 10, 13, 14]
