from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.booking.offers import make_offer, picked_by_position, say_offer
from ori.booking.wishes import Wish
from ori.language.when import hear_when

MONDAY = datetime(2027, 3, 1, tzinfo=ZoneInfo("America/Toronto"))
GRID = [MONDAY + timedelta(days=day, hours=hour) for day in range(5) for hour in range(8, 17)]

days = st.frozensets(st.sampled_from([slot.date() for slot in GRID]), max_size=3)
hours = st.none() | st.integers(7, 18).map(time)
wishes = st.builds(Wish, days=days, at=hours, earliest=hours, latest=hours, not_days=days)


@given(st.sets(st.sampled_from(GRID)).map(sorted), wishes)
def test_an_offer_is_open_on_one_day_and_never_ruled_out(open_slots, wish):
    offer = make_offer(open_slots, wish)
    allowed = [slot for slot in open_slots if not wish.rules_out(slot)]
    assert (offer is None) == (not allowed)
    if offer:
        assert set(offer.slots) <= set(allowed)
        assert len({slot.date() for slot in offer.slots}) == 1
        assert offer.as_wished == any(map(wish.fits, open_slots))
        assert not offer.as_wished or all(map(wish.fits, offer.slots))


def test_the_sentence_names_each_part_of_the_day_once():
    assert say_offer([GRID[9], GRID[12], GRID[15]], MONDAY.date()) == (
        "tomorrow, Tuesday March second, at eight or eleven in the morning, or two in the afternoon"
    )


def test_a_slot_is_picked_by_position_unless_refused():
    offered = GRID[:3]
    texts = ["The second one", "the last, please", "Not the first one", "Just a second"]
    assert [picked_by_position(text, offered) for text in texts] == [GRID[1], GRID[2], None, None]
    assert picked_by_position("okay first one please", offered) == GRID[0]
    assert picked_by_position("the second time you said", offered) == GRID[1]
    assert picked_by_position("the last time your man came he was late", offered) is None


@pytest.mark.parametrize(
    ("said", "fitting"),
    [
        ("Tuesday morning or Wednesday afternoon", {1: range(8, 12), 2: range(12, 17)}),
        ("Tuesday at ten or Thursday at two", {1: [10], 3: [14]}),
        ("after three on Tuesday, or before ten on Friday", {1: [15, 16], 4: [8, 9]}),
        (
            "Tuesday or Wednesday morning, or Friday at 4",
            {1: range(8, 12), 2: range(8, 12), 4: [16]},
        ),
        ("Tuesday after 2 or Wednesday before 10", {1: [14, 15, 16], 2: [8, 9]}),
        ("Tuesday at ten or Wednesday afternoon", {1: [10], 2: range(12, 17)}),
        ("Tuesday or Wednesday at ten", {1: [10], 2: [10]}),
        ("Tuesday at ten, no, Wednesday at two", {2: [14]}),
    ],
)
def test_each_day_keeps_the_times_that_were_said_with_it(said, fitting):
    wish = Wish().told(hear_when(said, MONDAY))
    assert [slot for slot in GRID if wish.fits(slot)] == [
        MONDAY + timedelta(days=day, hours=hour) for day, hours in fitting.items() for hour in hours
    ]


def test_a_time_said_later_replaces_each_days_own():
    wish = Wish().told(hear_when("Tuesday morning or Wednesday afternoon", MONDAY))
    wish = wish.told(hear_when("Tuesday after three", MONDAY))
    assert [slot.hour for slot in GRID if wish.fits(slot)] == [15, 16]
