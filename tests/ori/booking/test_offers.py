from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from ori.booking.offers import make_offer, picked_by_position, say_offer
from ori.booking.wishes import Wish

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
