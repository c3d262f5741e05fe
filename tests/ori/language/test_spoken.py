from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.numbers import digitise
from ori.language.phones import hear_phone
from ori.language.prose import say_prose
from ori.language.spoken import say_day, say_digits_as_words, say_list, say_phone, say_time
from ori.language.when import hear_when

NOW = datetime(2027, 3, 1, 9, 30, tzinfo=UTC)


def test_wording():
    assert say_time(time(14, 30)) == "two thirty in the afternoon"
    assert say_time(time(12)) == "noon"
    assert say_day(date(2027, 3, 2), NOW.date()) == "tomorrow, Tuesday March second"
    assert say_phone("+14165550142") == "four one six, five five five, zero one four two"
    assert [say_list("abc"[:count]) for count in range(4)] == ["", "a", "a or b", "a, b, or c"]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1205 5th Ave, unit 4B", "twelve oh five, fifth Ave, unit four B"),
        ("M5V 2T6", "M five V two T six"),
        ("#3, 4-120 King", "number three, four dash one twenty King"),
        ("36 1/2 Elm Road", "thirty-six and a half Elm Road"),
        ("36½ Elm Road", "thirty-six and a half Elm Road"),
        ("90 Elm Avenue SW", "ninety Elm Avenue Southwest"),
        ("90 N.E. Elm Road, an iPhone SE", "ninety Northeast Elm Road, an iPhone SE"),
        ("a 3/4 inch valve by 9.30 am", "a three quarter inch valve by nine thirty AM"),
        ("3/4 Elm Road", "three slash four Elm Road"),
        ("call 911", "call nine one one"),
        ("$1,200.50 at 8:05", "one thousand two hundred dollars and fifty cents at eight oh five"),
    ],
)
def test_digits_as_words(written, said):
    assert say_digits_as_words(written) == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("insured for $2.5 million", "insured for two point five million dollars"),
        ("$5M, or £12k", "five million dollars, or twelve thousand pounds"),
        ("$0.75/sq ft", "seventy-five cents per square foot"),
        ("a $50 fee, Sat/Sun", "a fifty dollar fee, Saturday or Sunday"),
        ("$95/hr + tax", "ninety-five dollars per hour plus tax"),
        ("$150–$300", "one hundred fifty to three hundred dollars"),
        ("$80-120+", "eighty to one hundred twenty dollars and up"),
        ("$80 - 2 visits", "eighty dollars - two visits"),
        ('a ½" or 1 1/4 inch pipe', "a half inch or one and a quarter inch pipe"),
        ("1/3 is due first", "a third is due first"),
        ("Mon-Fri 8-17", "Monday to Friday eight AM to five PM"),
        ("open 08:30–18:00", "open eight thirty AM to six PM"),
        ("Sat 9.30 am-1pm.", "Saturday nine thirty AM to one PM."),
        ("from 8 a.m. until 5 p.m. We close", "from eight AM until five PM. We close"),
        (
            "It takes 8-17 days, or 1.5 hrs",
            "It takes eight to seventeen days, or one point five hours",
        ),
        (
            "Open Sundays 9-5, and 24/7 by phone",
            "Open Sundays nine to five, and twenty-four seven by phone",
        ),
        ("10% off 120 amp panels", "ten percent off one hundred twenty amp panels"),
        ("dogs <10 kg, 65+", "dogs under ten kilograms, sixty-five and up"),
        ("ring 416-555-0142", "ring four one six, five five five, zero one four two"),
        ("since 1998 at 1205 King St", "since nineteen ninety-eight at twelve oh five King St"),
        ("we sat in the sun", "we sat in the sun"),
    ],
)
def test_a_document_is_read_out_as_a_person_would(written, said):
    assert say_prose(written) == said


@given(st.text() | st.text(alphabet="0123456789 $:,.-/%#thapm²४½"))
def test_no_digit_is_left(text):
    assert not any(char.isdigit() for char in say_digits_as_words(text) + say_prose(text))


def test_every_time_is_heard_back():
    for minutes in range(24 * 60):
        at = time(*divmod(minutes, 60))
        assert hear_when(say_time(at), NOW).time == at, say_time(at)


@given(st.dates(date(2024, 1, 1), date(2040, 1, 1)), st.integers(0, 364), st.integers(7, 18))
def test_a_slot_is_heard_back(today, ahead, hour):
    day, now = today + timedelta(ahead), datetime.combine(today, time(6), UTC)
    heard = hear_when(f"{say_day(day, today)} at {say_time(time(hour))}", now)
    assert (heard.date, heard.time) == (day, time(hour))


@given(st.from_regex(r"\+1416[2-9][0-9]{6}|\+9198[0-9]{8}|\+442079[0-9]{6}", fullmatch=True))
def test_a_phone_number_is_heard_back(number):
    assert hear_phone(say_phone(number)) == number


@given(st.integers(1, 99_999))
def test_a_street_number_is_heard_back(number):
    assert digitise(say_digits_as_words(f"{number} Elm Road")) == f"{number} Elm Road"
