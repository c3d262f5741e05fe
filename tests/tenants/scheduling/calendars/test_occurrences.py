"""Calendars as other programs write them. Times are in March 2027, in Toronto."""

import json
import random
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from ori.files.plaintext import Unreadable
from tenants.scheduling.calendars.occurrences import busy_occurrences
from tenants.scheduling.slots import Span
from tests.tenants.diary import TORONTO, at

MARCH = Span.utc(at(1, 0), at(31, 23, 59))
HERE = "TZID=America/Toronto"
JOB = f"DTSTART;{HERE}:20270304T090000\nDTEND;{HERE}:20270304T100000"
WEEKLY = f"UID:w\n{JOB}\nRRULE:FREQ=WEEKLY;COUNT=3"
SECOND = f"UID:w\nRECURRENCE-ID;{HERE}:20270311T090000"
CUSTOM_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T020000
TZOFFSETFROM:-0600
TZOFFSETTO:-0700
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:-0700
TZOFFSETTO:-0600
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
"""


def calendar(*events, top=""):
    parts = "".join(f"BEGIN:VEVENT\n{each}\nEND:VEVENT\n" for each in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{top}{parts}END:VCALENDAR\n"


def read(text, owners=()):
    return busy_occurrences([text.encode()], MARCH, TORONTO, owners)


def shown(reading):
    """As "4 9-10", or "4 22-5 2" for one that ends on another day."""
    spans = ([each.astimezone(TORONTO) for each in span] for _, span in reading.busy)
    return ", ".join(
        f"{a.day} {a.hour}-{'' if a.date() == b.date() else f'{b.day} '}{b.hour}" for a, b in spans
    )


def nine_to_ten(*days):
    return ", ".join(f"{day} 9-10" for day in days)


def assert_exact(text, expected):
    reading = read(text)
    assert (shown(reading), reading.remarks) == (expected, [])


@pytest.mark.parametrize(
    ("zone", "hour"),
    [
        ('"(UTC-07:00) Mountain Time (US & Canada)"', 11),
        ("(GMT-06.00) Central Time (US & Canada)", 10),
        ('"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"', 4),
        ('"(UTC-07:00) Arizona"', 12),
        ('"(UTC-08:00) Pacifique (É.-U. et Canada)"', None),
        ("Pacific Standard Time", 12),
        ("Pacific Daylight Time", 12),
        ("Customized Time Zone", 11),
        ("/mozilla.org/20050126_1/America/Chicago", 10),
        ("america/vancouver", 12),
        ("US/Pacific", 12),
        ("PDT", 12),
        ("EST", 9),
        ("GMT+0200", 3),
        ("UTC", 5),
    ],
)
def test_a_zone_is_known_by_any_of_its_names(zone, hour):
    text = calendar(f"DTSTART;TZID={zone}:20270318T090000\nDURATION:PT1H", top=CUSTOM_ZONE)
    if hour:
        assert_exact(text, f"18 {hour}-{hour + 1}")
    else:  # Its clocks may or may not have changed.
        assert shown(read(text)) == "18 12-14" and read(text).remarks


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("FREQ=WEEKLY;UNTIL=20270318", [4, 11, 18]),
        ("FREQ=WEEKLY;UNTIL=20270318T090000", [4, 11, 18]),
        ("FREQ=WEEKLY;UNTIL=20270318T125959Z", [4, 11]),
        ("UNTIL=20270318T130000Z;FREQ=WEEKLY", [4, 11, 18]),
        ("FREQ=WEEKLY;COUNT=3;BYDAY=TH, FR", [4, 5, 11]),
        ("freq=weekly;count=2;x-name=1;byday=;", [4, 11]),
        ("FREQ=WEEKLY;COUNT=-1;INTERVAL=0;UNTIL=20270312", [4, 11]),
        ("FREQ=WEEKLY;UNTIL=99991231T235959Z", [4, 11, 18, 25]),
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", [4]),
        ("FREQ=DAILY;COUNT=4\nEXRULE:FREQ=WEEKLY;BYDAY=SA,SU", [4, 5]),
        ("FREQ=WEEKLY\nEXDATE;VALUE=DATE:20270311\nEXDATE:20270318T130000Z, 20270325T090000", [4]),
        (
            "\nRDATE;VALUE=DATE:20270306,20270320\nRDATE;VALUE=PERIOD:20270308T140000Z/PT1H",
            [4, 6, 8, 20],
        ),
    ],
)
def test_a_rule_is_followed_however_it_is_written(rule, days):
    assert_exact(calendar(f"{JOB}\nRRULE:{rule}"), nine_to_ten(*days))


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (
            ["DTSTART;VALUE=DATE:19960229\nRRULE:RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=FORWARD"],
            "1 0-2 0",
        ),
        (["DTSTART;VALUE=DATE:16040305\nRRULE:FREQ=YEARLY"], "5 0-6 0"),
        (["DTSTART;VALUE=DATE:20270305\nDTEND;VALUE=DATE:20270305"], "5 0-6 0"),
        (["DTSTART:20270313T120000\nDURATION:P1D"], "13 12-14 12"),
        (["DTSTART:2027-03-04T09:00:00-05:00\nDTEND:2027-03-04T15:00:00.000Z"], "4 9-10"),
        (["DTSTART:20270304T2200\nDTEND:20270304T240000"], "4 22-5 0"),
        ([f"DTSTART;{HERE}:20270304T090000\nDTEND;TZID=US/Pacific:20270304T090000"], "4 9-12"),
        (["DTEND:20270304T100000\nDURATION:PT1H"], "4 9-10"),
        ([f"{JOB}\nBEGIN:VALARM\nDURATION:P3D\nSTATUS:CANCELLED\nEND:VALARM"], "4 9-10"),
        ([f"{JOB}\nDESCRIPTION:one\nand two\nCREATED:0000\nGEO:x"], "4 9-10"),
        ([JOB, "STATUS:CANCELLED", "TRANSP:TRANSPARENT\nDTSTART:x\nRRULE:FREQ=?"], "4 9-10"),
        ([f"{JOB}\nX-MICROSOFT-CDO-BUSYSTATUS:FREE"], ""),
        ([f"{JOB}\nTRANSP:TRANSPARENT\nX-MICROSOFT-CDO-BUSYSTATUS:OOF"], "4 9-10"),
        ([f"UID:1\n{JOB}", f"UID:1\n{JOB.replace('04T', '05T')}"], nine_to_ten(4, 5)),
        ([f"UID:1\n{JOB}", f"UID:1\nSEQUENCE:1\n{JOB.replace('04T', '05T')}"], "5 9-10"),
        ([WEEKLY, f"{SECOND}\nSTATUS:CANCELLED"], nine_to_ten(4, 18)),
        ([WEEKLY, f"{SECOND}\nDTSTART:20270312T090000"], nine_to_ten(4, 12, 18)),
        ([f"{SECOND}\nDTSTART:20270312T090000\nDURATION:PT1H"], "12 9-10"),
        ([f"{WEEKLY}\nTRANSP:TRANSPARENT", f"{SECOND}\nTRANSP:OPAQUE"], "11 9-10"),
        (
            [f"{WEEKLY}\nEXDATE:20270311T140000Z", f"{SECOND}\nDTSTART:20270312T090000"],
            nine_to_ten(4, 12, 18),
        ),
        (
            [
                f"{WEEKLY}\nSEQUENCE:2\nEXDATE:20270311T140000Z",
                f"{SECOND}\nDTSTART:20270312T090000",
            ],
            nine_to_ten(4, 18),
        ),
        (
            [
                WEEKLY,
                "UID:w\nRECURRENCE-ID;RANGE=THISANDFUTURE:20270311T140000Z\n"
                "DTSTART:20270312T130000\nDURATION:PT2H",
            ],
            "4 9-10, 12 13-15, 19 13-15",
        ),
        (
            [
                "UID:d\nDTSTART;VALUE=DATE:20270304\nRRULE:FREQ=WEEKLY;COUNT=2",
                "UID:d\nRECURRENCE-ID;TZID=Tokyo Standard Time:20270311T000000\nSTATUS:CANCELLED",
            ],
            "4 0-5 0",
        ),
    ],
)
def test_events_are_read_exactly(events, expected):
    assert_exact(calendar(*events), expected)


@pytest.mark.parametrize(
    ("event", "blocked"),
    [
        ("DTSTART:20270310T150000\nDTEND:later", "10 15-11 0"),
        ("DTSTART:20270310T150000\nDURATION:1 hour", "10 15-11 0"),
        ("DTSTART:20270310T3pm\nDTEND:20270310T160000", "10 0-11 0"),
        ("DTEND:20270310T160000", "10 0-11 0"),
        ("DTSTART:20270310T160000\nDTEND:20270310T150000", "10 15-16"),
        ("DTSTART:20270310T220000\nDTEND:20270310T020000", "10 22-11 2"),
        ("DTSTART;TZID=Office:20270310T150000\nDURATION:PT1H", "9 20-10 23"),
        ("DTSTART:20270310T150000\nRRULE:FREQ=MINUTELY;INTERVAL=30;COUNT=5", "10 15-17"),
        ("DTSTART:20270329T090000\nDURATION:PT1H\nRRULE:FREQ=FORTNIGHTLY", nine_to_ten(29, 30, 31)),
        ("DTSTART:20270318T090000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;UNTIL=x", nine_to_ten(18, 25)),
        (
            "DTSTART:20200428T090000\nDURATION:PT1H\nRRULE:RSCALE=CHINESE;FREQ=YEARLY",
            nine_to_ten(29, 30, 31),
        ),
        ("DTSTART:soon", ""),
        ("SUMMARY:No times", ""),
    ],
)
def test_an_odd_event_blocks_what_it_may_cover_and_is_remarked_on(event, blocked):
    reading = read(calendar(JOB, event))
    assert shown(reading) == ", ".join(filter(None, ["4 9-10", blocked]))
    assert len(reading.remarks) == 1


def test_an_odd_event_of_long_ago_troubles_nobody():
    old = "DTSTART;TZID=Office:20110310T150000\nDTEND:x\nRRULE:FREQ=?;UNTIL=20120101"
    assert_exact(calendar(JOB, old), "4 9-10")


def test_a_feed_of_busy_times_is_busy():
    periods = (
        "BEGIN:VFREEBUSY\nDTSTART:20270301T000000Z\nDTEND:20270401T000000Z\n"
        "FREEBUSY:20270304T140000Z/PT1H,20270305T140000Z/20270305T150000Z\n"
        "FREEBUSY;FBTYPE=FREE:20270306T140000Z/PT1H\n"
        "FREEBUSY;FBTYPE=BUSY-TENTATIVE:20270308T140000Z/PT1H\nEND:VFREEBUSY\n"
    )
    assert_exact(calendar(top=periods), nine_to_ten(4, 5, 8))
    assert_exact(calendar(top=f"BEGIN:VFREEBUSY\nSUMMARY:Busy\n{JOB}\nEND:VFREEBUSY\n"), "4 9-10")
    assert "after 2027-03-10" in read(calendar(top=periods.replace("0401T", "0310T"))).remarks[0]


def test_published_working_hours_leave_the_rest_busy():
    hours = (
        "BEGIN:VAVAILABILITY\nDTSTART:20270304T000000\nDTEND:20270306T000000\n"
        f"BEGIN:AVAILABLE\n{JOB}\nRRULE:FREQ=DAILY\nEND:AVAILABLE\nEND:VAVAILABILITY\n"
    )
    assert_exact(calendar(top=hours), "4 0-9, 4 10-5 9, 5 10-6 0")


def test_only_the_owner_s_declining_frees_a_time():
    event = (
        f"{JOB}\nATTENDEE;PARTSTAT=ACCEPTED:mailto:lee@a.example\n"
        'ATTENDEE;CN="Kim: 2027-01-01";PARTSTAT=DEC\n LINED:MAILTO:Kim@a.example'
    )
    assert shown(read(calendar(event))) == "4 9-10"
    assert shown(read(calendar(event), ["lee@a.example"])) == "4 9-10"
    assert shown(read(calendar(event), ["kim@a.example"])) == ""
    assert shown(read(calendar(event, top="X-WR-CALNAME:kim@a.example\n"))) == ""


def test_a_file_may_hold_several_calendars_each_with_its_own_zone():
    west = calendar("DTSTART:20270305T090000\nDURATION:PT1H", top="X-WR-TIMEZONE:US/Pacific\n")
    assert_exact(west + calendar("DTSTART:20270304T090000\nDURATION:PT1H"), "4 9-10, 5 12-13")


def test_a_file_cut_anywhere_is_refused():
    whole = calendar(JOB, WEEKLY).strip()
    for length in range(len(whole)):
        with pytest.raises(Unreadable):
            read(whole[:length])


def test_no_damage_to_one_event_touches_another():
    chance = random.Random(18)
    other = f"{WEEKLY};BYDAY=1TH;BYSETPOS=1\nEXDATE:20270311T140000Z\nRDATE:20270320T140000Z/PT1H"
    scraps = ["", "0", "9999", "-", ";", ":", '"', ",", "/", "Z", "P", "=", "\n", "é"]
    for _ in range(500):
        damaged = other
        for _ in range(3):
            cut = chance.randrange(len(damaged))
            damaged = damaged[:cut] + chance.choice(scraps) + damaged[cut + chance.randrange(4) :]
        busy = read(calendar(damaged, f"UID:sound\n{JOB}")).busy
        assert ("sound", Span(at(4, 9), at(4, 10))) in busy, damaged
        assert all(span.end - span.start >= timedelta() for _, span in busy), damaged


def test_the_command_shows_both_end_days_in_the_zone_asked_for(tmp_path, capsys):
    (path := tmp_path / "a.ics").write_text(calendar(WEEKLY, "DTSTART:soon"), "utf-16")
    days = ["--from=2027-03-11", "--to=2027-03-18", "--zone=Europe/London"]
    call_command("calendar", path, *days, "--json")

    printed = capsys.readouterr()
    assert list(map(json.loads, printed.out.splitlines())) == [
        {"start": "2027-03-11T14:00:00+00:00", "end": "2027-03-11T15:00:00+00:00"},
        {"start": "2027-03-18T13:00:00+00:00", "end": "2027-03-18T14:00:00+00:00"},
    ]
    assert "“soon”" in printed.err
    path.write_text("<html>Sign in</html>")
    with pytest.raises(CommandError, match="not a calendar"):
        call_command("calendar", path, *days)
