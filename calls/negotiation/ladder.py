"""What Ori may offer for a trip, fixed before dialling, and its move against a quote."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median_low

FEWEST_PAST_RATES = 3
MOST_PAST_RATES = 10


class LadderError(ValueError):
    """The message is for the operator."""


@dataclass(frozen=True)
class Ladder:
    """Rupees for the whole trip. The anchor and the concession are offered; the ceiling is not."""

    anchor: int
    concession: int
    ceiling: int

    def __post_init__(self) -> None:
        if not 0 < self.anchor <= self.concession <= self.ceiling:
            raise LadderError(
                "The anchor must be above zero, and the concession between it and the ceiling."
            )


class Move(StrEnum):
    ANCHOR = "anchor"
    CONCEDE = "concede"
    ASK_BEST = "ask_best"
    ACCEPT = "accept"
    ESCALATE = "escalate"


def from_figures(
    *, ceiling: int, anchor: int | None = None, concession: int | None = None
) -> Ladder:
    """The operator's ladder. A missing anchor is 12% under the ceiling; a concession, halfway."""
    if anchor is None:
        anchor = _round_down(ceiling * 88 // 100)
        if concession is not None:
            anchor = min(anchor, concession)
    if concession is None:
        concession = max(anchor, _round_down((anchor + ceiling) // 2))
    return Ladder(anchor, concession, ceiling)


def from_history(rates: Sequence[int]) -> Ladder:
    """8% and 2% under the median of a lane's latest rates (oldest first), and 5% over it."""
    if len(rates) < FEWEST_PAST_RATES:
        raise LadderError(f"This lane has fewer than {FEWEST_PAST_RATES} rates. Enter a ceiling.")
    usual = median_low(rates[-MOST_PAST_RATES:])
    return Ladder(*(_round_down(usual * percent // 100) for percent in (92, 98, 105)))


def next_move(ladder: Ladder, made: Sequence[Move], quote: int | None, extras: int = 0) -> Move:
    """The answer to a quote, or to a refusal that names no figure, after the moves `made`.

    Offers are of the rate alone. The ceiling holds for the rate with its `extras`.
    """
    for move, offer in ((Move.ANCHOR, ladder.anchor), (Move.CONCEDE, ladder.concession)):
        if quote is not None and quote <= offer:
            return Move.ACCEPT
        if move not in made and offer != last_offer(ladder, made):
            return move
    if quote is not None and quote + extras <= ladder.ceiling:
        return Move.ACCEPT
    return Move.ESCALATE if Move.ASK_BEST in made else Move.ASK_BEST


def last_offer(ladder: Ladder, made: Sequence[Move]) -> int | None:
    if Move.CONCEDE in made:
        return ladder.concession
    return ladder.anchor if Move.ANCHOR in made else None


def is_plausible(ladder: Ladder, quote: int) -> bool:
    """Whether a transporter could mean this for the trip, so that it needs no second asking."""
    return ladder.anchor * 6 <= quote * 10 and quote <= ladder.ceiling * 2


def _round_down(rupees: int) -> int:
    """To a figure that a person would name."""
    step = 500 if rupees >= 20_000 else 100 if rupees >= 1_000 else 1
    return rupees - rupees % step
