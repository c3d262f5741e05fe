from datetime import UTC, datetime

import pytest

from ori.booking.hours import read_hours, write_hours


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Mon-Fri 8-5", "Mon-Fri 08:00-17:00"),
        ("monday to friday: 8am – 5.30pm", "Mon-Fri 08:00-17:30"),
        ("Weekdays 0800-1700; Sat 9-noon; Sun closed", "Mon-Fri 08:00-17:00, Sat 09:00-12:00"),
        (
            "Mon, Wed & Thurs 8-12, 1pm-5pm",
            "Mon 08:00-12:00, 13:00-17:00, Wed-Thu 08:00-12:00, 13:00-17:00",
        ),
        ("Fri-Mon 17:00-08:00", "Mon 17:00-08:00, Fri-Sun 17:00-08:00"),
        ("Mon-Fri 17-8, Sat-Sun", "Mon-Fri 17:00-08:00, Sat-Sun 00:00-23:59"),
        ("Mon-Fri 8-5, Wed off", "Mon-Tue 08:00-17:00, Thu-Fri 08:00-17:00"),
        ("Sat 10am-10am", "Sat 10:00-10:00am"),
        ("every day 18:00-24:00", "Mon-Sun 18:00-23:59"),
    ],
)
def test_hours_are_read_as_typed_and_kept_one_way(typed, kept):
    assert write_hours(read_hours(typed)) == kept
    assert read_hours(kept) == read_hours(typed)


@pytest.mark.parametrize("typed", ["8-5", "T 8-5", "Mon 8-25", "Mon 8", "whenever"])
def test_unclear_hours_are_refused(typed):
    with pytest.raises(ValueError, match=r"“.+”"):
        read_hours(typed)


@pytest.mark.parametrize(("day", "hour", "covered"), [(5, 16, 0), (5, 23, 1), (6, 7, 1), (6, 8, 0)])
def test_a_night_runs_into_the_next_day(day, hour, covered):
    (friday_night,) = read_hours("Fri 17:00-08:00")
    assert friday_night.covers(datetime(2027, 3, day, hour, tzinfo=UTC)) == covered


def test_twenty_four_hundred_is_midnight_and_not_noon():
    assert read_hours("Mon 08:00-24:00") == read_hours("Mon 8am-midnight")
