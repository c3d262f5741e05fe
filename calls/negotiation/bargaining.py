"""From a quote to an agreed rate: question it if need be, climb the ladder, read it back."""

from calls.negotiation import lines
from calls.negotiation.ladder import Move, is_plausible, last_offer, next_move
from calls.negotiation.state import Outcome, Phase, Quote, State
from calls.negotiation.trust import Reading, per_ton
from calls.negotiation.turn import Turn

LARGEST_BARE = 199  # "ek sau bees" may stand for 1,20,000
ROUND_TO = 50


def is_credible(quote: Quote, state: State) -> bool:
    """An odd figure is suspect too: "ek lakh bees" reads as 1,00,020 and means 1,20,000."""
    is_round = quote.per_ton is not None or quote.per_trip % ROUND_TO == 0
    return is_round and is_plausible(state.assignment.ladder, quote.per_trip)


def is_believed(reading: Reading, state: State) -> bool:
    """A strange quote stands if it is said twice, unless no truck could run for it."""
    quote = reading.quote
    if not quote:
        return False
    insists = quote == state.doubted and quote.per_trip * 4 >= state.assignment.ladder.anchor
    is_theirs = not reading.in_passing or quote == state.standing.quote
    return insists or (is_theirs and is_credible(quote, state))


def scaled_up(quote: Quote, state: State) -> tuple[Quote, int] | None:
    """What a bare "bayalis" may stand for, and the scale it leaves out."""
    said = quote.per_ton or quote.per_trip
    for scale in lines.SCALES if said <= LARGEST_BARE else ():
        meant = per_ton(said * scale, state) if quote.per_ton else Quote(said * scale)
        if is_credible(meant, state):
            return meant, scale
    return None


def as_per_ton(reading: Reading, state: State) -> Quote | None:
    if not reading.quote or reading.basis:
        return None
    meant = per_ton(reading.quote.per_trip, state)
    return meant if is_credible(meant, state) else None


def check_scale(turn: Turn, reading: Reading) -> None:
    meant = reading.quote and scaled_up(reading.quote, turn.state)
    assert meant
    turn.state.pending, turn.state.scale = meant
    _question(turn, Phase.CHECK_SCALE)


def check_basis(turn: Turn, reading: Reading) -> None:
    turn.state.pending, turn.state.doubted = as_per_ton(reading, turn.state), reading.quote
    _question(turn, Phase.CHECK_BASIS)


def check_quote(turn: Turn, reading: Reading) -> None:
    turn.state.doubted = reading.quote
    _question(turn, Phase.CHECK_QUOTE)


def _question(turn: Turn, phase: Phase) -> None:
    turn.state.standing.agreed = None
    turn.ask(phase)


def bargain(turn: Turn, quote: Quote | None) -> Move:
    """Answer a new quote or, given none, a refusal to move from the last one."""
    state, standing = turn.state, turn.state.standing
    standing.quote = quote = quote or standing.quote
    standing.agreed = state.pending = state.doubted = None
    rate = quote.per_trip if quote else None
    move = next_move(
        state.assignment.ladder, standing.moves, rate, standing.terms.extras(rate or 0)
    )
    if move is not Move.ACCEPT:
        standing.moves += (move,)
    match move:
        case Move.ACCEPT:
            state.pending = quote
            turn.ask(Phase.READ_BACK)
        case Move.ANCHOR:
            turn.ask(Phase.OFFER)
        case Move.CONCEDE:
            turn.ask(Phase.OFFER, preface=lines.CONCEDING)
        case Move.ASK_BEST:
            turn.ask(Phase.BEST_RATE)
        case Move.ESCALATE:
            turn.leave(Outcome.ESCALATED if quote else Outcome.DECLINED)
    return move


def name_a_rate(turn: Turn, reading: Reading) -> None:
    """Asking for Ori's rate draws the anchor, and after that the same offer: never a better one."""
    state = turn.state
    if last_offer(state.assignment.ladder, state.standing.moves):
        turn.ask(Phase.OFFER)
    else:
        bargain(turn, None)


def accept_offer(turn: Turn) -> None:
    assert turn.authorised
    turn.state.pending = Quote(turn.authorised)  # not their quote until they confirm it
    turn.ask(Phase.READ_BACK)


def refuse_offer(turn: Turn) -> None:
    """Ori concedes to a figure, not to a bare no."""
    if turn.state.standing.quote:
        bargain(turn, None)
    else:
        turn.ask(Phase.RATE)


def start_over(turn: Turn) -> None:
    """The figure Ori had is not theirs."""
    state = turn.state
    if state.phase is Phase.READ_BACK or state.standing.agreed:
        state.standing.quote = None
    state.pending = state.standing.agreed = None
    turn.say(lines.MISHEARD)
    turn.ask(Phase.RATE)
