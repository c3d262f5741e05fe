"""What a yes and a no do in each phase. A phase missing from a table takes neither."""

from collections.abc import Callable

from calls.negotiation import bargaining, terms
from calls.negotiation.state import Outcome, Phase
from calls.negotiation.turn import Turn


def _has_a_truck(turn: Turn) -> None:
    if not turn.state.standing.terms.conditions:  # "milegi, lekin parso" is asked about again
        turn.note(truck_available=True)
    turn.ask(Phase.RATE)


def has_no_truck(turn: Turn) -> None:
    turn.note(truck_available=False)
    turn.leave(Outcome.NO_TRUCK)


def _as_checked(turn: Turn) -> None:
    bargaining.bargain(turn, turn.state.pending)


def _holds_firm(turn: Turn) -> None:
    bargaining.bargain(turn, None)


ON_YES: dict[Phase, Callable[[Turn], None]] = {
    Phase.OPENING: _has_a_truck,
    Phase.CHECK_SCALE: _as_checked,
    Phase.CHECK_BASIS: _as_checked,
    Phase.OFFER: bargaining.accept_offer,
    Phase.READ_BACK: terms.confirm_rate,
    Phase.READ_TERMS: terms.confirm_terms,
}
ON_NO: dict[Phase, Callable[[Turn], None]] = {
    Phase.OPENING: has_no_truck,
    Phase.RATE: _holds_firm,
    Phase.CHECK_SCALE: bargaining.start_over,
    Phase.CHECK_BASIS: bargaining.start_over,
    Phase.OFFER: bargaining.refuse_offer,
    Phase.BEST_RATE: _holds_firm,
    Phase.READ_BACK: bargaining.start_over,
}
