import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.negotiation.ladder import (
    Ladder,
    LadderError,
    Move,
    from_figures,
    from_history,
    is_plausible,
    last_offer,
    next_move,
)

LADDER = Ladder(40_000, 43_000, 46_000)
OFFERED = (Move.ANCHOR, Move.CONCEDE)


@pytest.mark.parametrize(
    ("figures", "ladder"),
    [
        ({"ceiling": 50_000}, (44_000, 47_000, 50_000)),
        ({"ceiling": 45_300}, (39_500, 42_000, 45_300)),
        ({"ceiling": 23_000}, (20_000, 21_500, 23_000)),
        ({"ceiling": 22_700}, (19_900, 21_000, 22_700)),
        ({"ceiling": 1_200}, (1_000, 1_100, 1_200)),
        ({"ceiling": 999}, (879, 939, 999)),
        ({"ceiling": 50_000, "anchor": 40_000}, (40_000, 45_000, 50_000)),
        ({"ceiling": 50_000, "anchor": 49_900}, (49_900, 49_900, 50_000)),
        ({"ceiling": 50_000, "concession": 41_000}, (41_000, 41_000, 50_000)),
        ({"ceiling": 50_000, "concession": 48_000}, (44_000, 48_000, 50_000)),
        ({"ceiling": 1, "anchor": 1, "concession": 1}, (1, 1, 1)),
    ],
)
def test_from_the_operators_figures(figures, ladder):
    assert from_figures(**figures) == Ladder(*ladder)


@pytest.mark.parametrize("figures", [(0, 1, 2), (3, 2, 4), (1, 3, 2)])
def test_figures_out_of_order_are_refused(figures):
    with pytest.raises(LadderError, match=r"^The anchor must be above zero.* the ceiling\.$"):
        Ladder(*figures)


def test_history_gives_whole_rupees_and_ignores_a_freak_rate():
    ladder = from_history([50_000, 500_000, 49_000])
    assert ladder == Ladder(46_000, 49_000, 52_500)
    assert {type(ladder.anchor), type(from_figures(ceiling=999).concession)} == {int}


def test_only_the_latest_rates_count():
    assert from_history([10_000] * 30 + [50_000] * 6).concession == 49_000
    assert from_history([50_000] * 6 + [10_000] * 5).concession == 9_800


def test_too_little_history_asks_for_a_ceiling():
    with pytest.raises(LadderError, match="Enter a ceiling"):
        from_history([50_000, 51_000])


@pytest.mark.parametrize(
    ("made", "quote", "move"),
    [
        ((), None, Move.ANCHOR),
        ((), 40_000, Move.ACCEPT),
        ((), 40_001, Move.ANCHOR),
        ((Move.ANCHOR,), 43_000, Move.ACCEPT),
        ((Move.ANCHOR,), 43_001, Move.CONCEDE),
        (OFFERED, 46_000, Move.ACCEPT),
        (OFFERED, 46_001, Move.ASK_BEST),
        (OFFERED, None, Move.ASK_BEST),
        ((*OFFERED, Move.ASK_BEST), 46_000, Move.ACCEPT),
        ((*OFFERED, Move.ASK_BEST), 46_001, Move.ESCALATE),
    ],
)
def test_moves(made, quote, move):
    assert next_move(LADDER, made, quote) is move


def test_the_same_offer_is_not_called_a_concession():
    assert next_move(Ladder(40_000, 40_000, 46_000), [Move.ANCHOR], 50_000) is Move.ASK_BEST


def test_last_offer():
    assert [last_offer(LADDER, OFFERED[:count]) for count in range(3)] == [None, 40_000, 43_000]


def test_plausible_quotes():
    quotes = (23_999, 24_000, 92_000, 92_001)
    assert [is_plausible(LADDER, quote) for quote in quotes] == [False, True, True, False]


@given(st.lists(st.integers(100, 10**7), min_size=3), st.lists(st.none() | st.integers(1, 10**7)))
def test_nothing_above_the_ceiling_is_accepted_and_there_is_one_concession(rates, quotes):
    ladder, made = from_history(rates), []
    for quote in quotes:
        made.append(next_move(ladder, made, quote))
        assert made[-1] is not Move.ACCEPT or quote <= ladder.ceiling
    assert made.count(Move.ANCHOR) <= 1 and made.count(Move.CONCEDE) <= 1
