"""Turns that get nowhere. Each is counted, so no call goes round in circles."""

from ori.dialogue import lines
from ori.dialogue.flows import mishearing
from ori.dialogue.flows.agenda import proceed, take_message
from ori.dialogue.flows.turn import Turn
from ori.dialogue.state import Goal, Phase

MOST_MISSES = 3
# On a spoken line a refusal is as often Ori's fault, and each one puts something right.
MOST_SPOKEN_REFUSALS = 6
MOST_STALLS = 6
MOST_SILENCES = 3
MOST_TURNS = 40
# A thread has no line to drop, and what answers it may be another machine.
MOST_FRUITLESS_TEXTS = 3
# The voice pipeline reports a silence every seven seconds, so these come to over a minute.
SILENCES_WHILE_WAITING = 10

_GIVEN_UP_WITH = {Phase.CALLER_ID: Phase.PHONE, Phase.SPELLING: Phase.NAME}


def miss(turn: Turn, apology: str, *, cause: lines.Cause = lines.MISUNDERSTOOD) -> None:
    """The question was not answered: ask another way, and the third time take a message."""
    state = turn.state
    state.misses += 1
    # Someone leaving a message has often been misheard enough already.
    is_nearly_done = state.goal in (Goal.MESSAGE, Goal.WRAP_UP)
    if state.misses >= MOST_MISSES - is_nearly_done:
        give_up(turn, cause)
        return
    if apology:
        turn.say(apology, conversational=apology == lines.NOT_CAUGHT)
    if state.line.is_spoken and state.misses == MOST_MISSES - 1 and not state.to_spell:
        state.to_spell = list(mishearing.PIECE_BY_PIECE.get(state.phase, ()))
    elif state.phase is Phase.LETTERS and state.misses == MOST_MISSES - 1:
        state.spellings += 1
    ask_again(turn)


def stall(turn: Turn) -> None:
    """Nothing went wrong, but the question still stands."""
    turn.state.stalls += 1
    if turn.state.stalls >= MOST_STALLS:
        give_up(turn, lines.MISUNDERSTOOD)
    else:
        proceed(turn)


def ask_again(turn: Turn) -> None:
    if turn.state.phase in (Phase.CORRECTION, Phase.SPELLING):
        turn.ask(turn.state.phase)
    else:
        proceed(turn)


def give_up(turn: Turn, cause: lines.Cause) -> None:
    state = turn.state
    state.settled.add(_GIVEN_UP_WITH.get(state.phase, state.phase))
    if state.phase is Phase.OWN_QUESTION and state.turns <= MOST_TURNS:
        turn.keep(answers=(*state.details.answers, (state.own_question, "")))
        state.misses = state.stalls = 0
        proceed(turn)
    elif state.goal is Goal.MESSAGE:
        proceed(turn)
    elif state.goal is Goal.WRAP_UP and not state.line.is_thread:
        turn.hang_up(lines.GOODBYE)
    else:
        take_message(turn, cause)
