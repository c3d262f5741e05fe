"""The negotiation's one entry point, and what each kind of event does."""

from copy import deepcopy
from datetime import datetime
from typing import assert_never
from zoneinfo import ZoneInfo

from calls.negotiation import events, lines
from calls.negotiation.effects import Next, Speak, Suppress
from calls.negotiation.reading import read
from calls.negotiation.rewording import speak_reworded
from calls.negotiation.rules import respond
from calls.negotiation.state import Outcome, Phase, Standing, State
from calls.negotiation.trust import weigh
from calls.negotiation.turn import Turn
from ori.dialogue.effects import Step
from ori.language.hinglish.signs import Sign

MOST_SILENCES = 3
# After the goodbye Ori cannot ask, so a likely request is obeyed like a plain one.
_ASKS_TO_STOP = (Sign.DO_NOT_CALL, Sign.LIKELY_OPT_OUT)


def step(state: State | None, event: events.Event, now: datetime) -> Step[State]:
    if isinstance(event, events.Opened):
        state = State(event.assignment, event.earlier or Standing())
    assert state is not None, "A call begins with Opened."
    if isinstance(event, events.Said | events.Keyed) and not isinstance(event, events.Heard):
        event = read(event, state, now)  # an older call's words were stored without commands
    turn = Turn(deepcopy(state), now.astimezone(ZoneInfo(state.assignment.time_zone)))
    rule = _after_goodbye(turn, event) if state.phase is Phase.ENDED else _handle(turn, event)
    return Step(turn.state, tuple(turn.effects), rule)


def _handle(turn: Turn, event: events.Event) -> str:
    match event:
        case events.Opened():
            return _open(turn, resumes=event.earlier is not None)
        case events.Said() | events.Keyed():
            assert isinstance(event, events.Heard)
            return respond(turn, weigh(event, turn))
        case events.Reworded(draft) if turn.state.unsaid:
            return speak_reworded(turn, draft)
        case events.Reworded():
            turn.speak()
            return "late_wording"
        case events.Silence():
            return _silence(turn)
        case events.MachineAnswered() if turn.state.turns and turn.state.standing.quote:
            turn.speak()  # the carrier's verdict comes late, and no machine quotes a rate
            return "not_a_machine"
        case events.MachineAnswered():
            turn.leave(Outcome.VOICEMAIL)
            return "voicemail"
        case events.TimeUp():
            turn.leave(Outcome.OUT_OF_TIME)
            return "time_up"
        case events.HungUp():
            turn.conclude(_unanswered(turn, Outcome.HUNG_UP))
            return "hung_up"
        case _:
            assert_never(event)


def _open(turn: Turn, *, resumes: bool) -> str:
    state, standing = turn.state, turn.state.standing
    turn.say(lines.INTRODUCTION)
    turn.say(lines.RECORDED if state.assignment.is_recorded else lines.TRANSCRIBED)
    if state.assignment.rang_back:
        turn.say(lines.RANG_BACK)
    if standing.agreed and standing.agreed.per_trip > state.assignment.ladder.ceiling:
        standing.agreed = None  # the operator has lowered the ceiling since
    if not (standing.quote or standing.moves):
        turn.say(lines.THE_LOAD)
        turn.ask(Phase.OPENING)
    else:
        # Nobody has spoken yet and this may be a machine, so no figure is repeated.
        turn.say(lines.THE_SAME_LOAD)
        turn.ask(Phase.CONDITIONS if standing.agreed else Phase.RATE)
        state.asked = (Phase.CONDITIONS,) if standing.agreed else ()
    return "resumed" if resumes else "opening"


def _silence(turn: Turn) -> str:
    state = turn.state
    state.silences += 1
    if state.silences >= MOST_SILENCES:
        turn.leave(_unanswered(turn, Outcome.SILENT))
        return "gone_silent"
    turn.say(lines.STILL_THERE)
    turn.ask_again()
    return "silence"


def _unanswered(turn: Turn, outcome: Outcome) -> Outcome:
    """What they said before the last question stands: to ring later, or perhaps not at all."""
    standing = {Phase.CALLBACK: Outcome.CALLBACK, Phase.CHECK_OPT_OUT: Outcome.DECLINED}
    return standing.get(turn.state.phase, outcome)


def _after_goodbye(turn: Turn, event: events.Event) -> str:
    """Nothing reopens a call, but "aur dobara phone mat karna" still counts."""
    opts_out = isinstance(event, events.Heard) and weigh(event, turn).shows(*_ASKS_TO_STOP)
    if opts_out:
        turn.effects.append(Suppress())
        turn.conclude(Outcome.DO_NOT_CALL)
    turn.effects.append(Speak("", Next.HANG_UP))
    return "do_not_call" if opts_out else "ended"
