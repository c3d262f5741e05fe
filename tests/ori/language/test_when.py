from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.when import When, hear_when

NOW = datetime(2027, 3, 1, 9, 30, tzinfo=ZoneInfo("America/Toronto"))  # a Monday


def march(*days):
    return frozenset(date(2027, 3, day) for day in days)


def table(rows):
    return [tuple(cell.strip() for cell in row.split("|")) for row in rows.strip().splitlines()]


def shown(when):
    return " ".join(
        filter(None, [when.date and f"{when.date:%m-%d}", when.time and f"{when.time:%H:%M}"])
    )


@pytest.mark.parametrize(
    ("said", "expected"),
    table("""
    Tomorrow at ten | 03-02 10:00
    tomorrow 230 | 03-02 14:30
    2.30 | 14:30
    2 30 P.M. | 14:30
    two-thirty | 14:30
    ten oh five | 10:05
    1030am | 10:30
    7 | 07:00
    six | 18:00
    one | 13:00
    Let's say three-ish | 15:00
    I'll take the ten o’clock | 10:00
    the two pm one | 14:00
    quarter to one | 12:45
    ten past nine | 09:10
    twenty to four | 15:40
    fourteen hundred | 14:00
    12 noon | 12:00
    tomorrow evening at 7 | 03-02 19:00
    eight tonight | 03-01 20:00
    this afternoon at 2 | 03-01 14:00
    Wed at 9a | 03-03 09:00
    Monday | 03-08
    this Monday | 03-01
    next Wednesday | 03-10
    Tuesday next week | 03-09
    next week, maybe Thursday | 03-11
    a week from tomorrow | 03-09
    in three days | 03-04
    the day after tomorrow | 03-03
    Friday the twelfth at 11 | 03-12 11:00
    Tuesday the second | 03-02
    the twenty-first | 03-21
    March 5, 2027 at 10 | 03-05 10:00
    March 5 10 am | 03-05 10:00
    4 March | 03-04
    May third | 05-03
    3/15 | 03-15
    2027-03-04 at 14:00 | 03-04 14:00
    Tuesday, no, Wednesday | 03-03
    Tuesday at three, sorry, I mean four | 03-02 16:00
    Tuesday at 3, actually Wednesday | 03-03 15:00
    Tuesday no wait Thursday at 2 | 03-04 14:00
    not Tuesday, Wednesday | 03-03
    Wednesday, not Tuesday | 03-03
    Thursday instead of Wednesday | 03-04
    I can't do tomorrow but Friday works | 03-05
    Tuesday doesn't work, how about Thursday | 03-04
    I'm busy Tuesday so Wednesday | 03-03
    ten is too early, make it eleven | 11:00
    Tomorrow at ten doesn't work, Wednesday at ten | 03-03 10:00
    move it from Tuesday to Thursday | 03-04
    change it from 10 to 2 | 14:00
    I have an appointment on Tuesday and want to move it to Friday | 03-05
    No Tuesday is better | 03-02
    Why not Friday? | 03-05
    I don't mind Friday | 03-05
    I was hoping for Thursday | 03-04
    It broke on Saturday, can you come Wednesday? | 03-03
    My sink isn't draining can you come Thursday | 03-04
    Good morning, Friday at 4 please | 03-05 16:00
    42 Maple Avenue, tomorrow at 9, 416 555 0142 | 03-02 09:00
    I have two toilets, come at three | 15:00
    I am free at 4 | 16:00
    Tomorrow. Ten. | 03-02 10:00
    2 may be best | 14:00
    tomorrow for 2 hours | 03-02
    I'm back on Thursday | 03-04
    Friday's good | 03-05
    Ten's fine | 10:00
    the ten thirty one | 10:30
    the Tuesday one | 03-02
    on the 5th at one | 03-05 13:00
    Sat at 10 | 03-06 10:00
    Tuesday's out but Wednesday's fine | 03-03
    I have to pick up my kids at 3, so Thursday at 1 | 03-04 13:00
    """),
)
def test_one_day_or_time(said, expected):
    assert shown(hear_when(said, NOW)) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("next week", When(days=march(*range(8, 15)))),
        ("Tuesday or Wednesday", When(days=march(2, 3))),
        ("Monday or Tuesday next week", When(days=march(8, 9))),
        ("Tuesday through Thursday", When(days=march(2, 3, 4))),
        ("this weekend", When(days=march(6, 7))),
        ("by Wednesday", When(days=march(1, 2, 3))),
        ("it can't wait until Wednesday", When(days=march(1, 2))),
        ("this week but not Friday", When(days=march(1, 2, 3, 4, 6, 7), not_days=march(5))),
        ("Thursday", When(date=date(2027, 3, 4), weekday=3)),
        ("tomorrow morning", When(date=date(2027, 3, 2), latest=time(11, 59))),
        ("after 3", When(earliest=time(15))),
        ("three or later", When(earliest=time(15))),
        ("not before ten", When(earliest=time(10))),
        ("no later than 2", When(latest=time(14))),
        ("nothing after 3", When(latest=time(15))),
        ("between two and four", When(earliest=time(14), latest=time(16))),
        ("2-4 pm", When(earliest=time(14), latest=time(16))),
        ("ten or two", When(earliest=time(10), latest=time(14))),
        ("I work until 3", When(earliest=time(15))),
        ("I work nine to four", When(earliest=time(16, 1))),
        ("mornings don't work", When(earliest=time(12))),
        ("no mornings", When(earliest=time(12))),
        ("not in the afternoon", When(latest=time(11, 59))),
        ("not Tuesday", When(not_days=march(2))),
        ("Tuesday's no good", When(not_days=march(2))),
        ("Tuesday and Wednesday are out", When(not_days=march(2, 3))),
        ("I can't do Tuesday, Wednesday or Friday", When(not_days=march(2, 3, 5))),
        ("any day but Friday", When(not_days=march(5), soonest=True)),
        ("I'm away till Thursday", When(not_days=march(1, 2, 3))),
        ("I'm not free until Wednesday afternoon", When(not_days=march(1, 2))),
        ("tomorrow's bad, so is Wednesday", When(not_days=march(2, 3))),
        ("Friday is the only day I can't do", When(not_days=march(5))),
        (
            "Any day except Tuesday and Friday, in the morning",
            When(not_days=march(2, 5), latest=time(11, 59), soonest=True),
        ),
        ("not at ten", When(not_times=frozenset({time(10)}))),
        ("ASAP", When(soonest=True)),
        ("whenever", When(soonest=True)),
        ("the earliest you have", When(soonest=True)),
    ],
)
def test_windows_and_refusals(said, expected):
    assert hear_when(said, NOW) == expected


def test_open_ended_days():
    assert min(hear_when("after Wednesday", NOW).days) == date(2027, 3, 4)
    mondays = hear_when("can't do Mondays", NOW).not_days
    assert len(mondays) == 9 and {day.weekday() for day in mondays} == {0}


@pytest.mark.parametrize(
    "said",
    [
        "Feb 30",
        "Tuesday March 5th",
        "tomorrow, Friday",
        "the 32nd",
        "at 25:00",
        "13 am",
        "4/3/2028",
    ],
)
def test_contradictions(said):
    when = hear_when(said, NOW)
    assert when.unclear and not shown(when)


@pytest.mark.parametrize("asked", [True, False])
@pytest.mark.parametrize(
    "said",
    """|Good morning|This is May Chen|April|My name is Tuesday Adams|12 Friday Street|2nd Avenue
    It's on the second floor|the first one|the second|unit 4|apartment 1205|I live at 10 Downing
    416-555-0142|four one six five five five oh one four two|it takes 2 hours|for about 3 days
    it's been leaking since Monday|it broke this morning|yesterday at 3|last Tuesday|one second
    It started on Sunday, around 3 pm|This morning the pipe burst|It drips every morning|May I ask
    we have 2 bathrooms|it cost $230|I am 42|whenever I flush it gurgles|this is the 3rd time
    Have a good weekend|I called on Friday|my number ends in 0142|M5V 2T6|two of them""".replace(
        "\n", "|"
    ).split("|"),
)
def test_not_a_request(said, asked):
    assert not hear_when(said, NOW, asked=asked)


@pytest.mark.parametrize(
    ("said", "expected"),
    table("""
    ten |
    it's 230 |
    I'm at 10 |
    My furnace isn't working today |
    There's no hot water this morning |
    I have guests coming on Friday |
    What time do you close today? |
    Are you open on Saturday? |
    My sink is leaking, can someone come tomorrow at ten? | 03-02 10:00
    I need a plumber today | 03-01
    Could you come at 3? | 15:00
    Dana Whitfield, and Thursday would be best | 03-04
    yeah, make it three |
    No, I said Wednesday | 03-03
    No, 2 pm | 14:00
    """),
)
def test_while_answering_something_else(said, expected):
    when = hear_when(said, NOW, asked=False)
    assert shown(when) == expected and not when.not_days


@given(
    st.sampled_from(
        [
            "not {}",
            "I can't do {}",
            "{} doesn't work",
            "anything but {}",
            "{} is bad",
            "I don't think I can make {}",
            "I won't be home {}",
            "except {}",
            "{}? No.",
        ]
    ),
    st.sampled_from(["tomorrow", "on Friday", "the 9th", "at 3", "ten am", "Thursday at noon"]),
    st.booleans(),
)
def test_what_is_ruled_out_is_never_the_value(refusal, what, asked):
    assert not shown(hear_when(refusal.format(what), NOW, asked=asked))
