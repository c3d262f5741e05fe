"""What each rule does."""

from dataclasses import replace

from calls.reception import asides, lines, mishearing, timing
from calls.reception.agenda import proceed, read_back, say_visits, take_message, take_up, wrap_up
from calls.reception.effects import Book, Cancel
from calls.reception.outcomes import Disposition
from calls.reception.reading import ABOUT_JOB, ABOUT_PHONE, REVIEWING, Reading
from calls.reception.replies import leave
from calls.reception.setbacks import miss, stall
from calls.reception.state import Goal, Phase, State, Visit
from calls.reception.turn import Turn
from ori.language.addresses import Address
from ori.language.intents import Intent
from ori.language.jobs import Fit

# A number may be given in pieces. Any longer run of digits was meant as the whole of it.
LONGEST_PIECE = 6


def commit(turn: Turn, reading: Reading) -> None:
    state = turn.state
    if not reading.heard_to_end or state.put_to_caller != read_back(turn):
        if state.heard_in_full != read_back(turn):
            turn.say(lines.LET_ME_FINISH)
        stall(turn)
        return
    state.put_to_caller = ""
    if state.goal is Goal.CANCEL and state.visit:
        turn.effects.append(Cancel(state.visit.id))
    else:
        turn.effects.append(Book(state.details, state.visit.id if state.visit else None))


def find_visit(turn: Turn, reading: Reading) -> None:
    state = turn.state
    if not state.visits:
        asides.note(turn, f'Said: "{reading.text}"')
        take_message(turn, lines.NO_VISIT)
    elif reading.intents.isdisjoint({Intent.MOVE, Intent.CANCEL}):
        if len(state.visits) == 1:
            take_up(turn, state.visits[0])
            timing.choose(turn, state.visits[0].starts_at)
        wrap_up(turn, lines.YOUR_VISITS.format(visits=say_visits(turn, "and")))
    else:
        state.goal = Goal.MOVE if Intent.MOVE in reading.intents else Goal.CANCEL
        state.visit = None
        pick_visit(turn, reading)


def visits_meant(state: State, reading: Reading) -> list[Visit]:
    named = reading.mentioned
    meant = [
        visit
        for visit in state.visits
        if reading.picked in (None, visit.starts_at)
        and (
            named.date in (None, visit.starts_at.date())
            or named.weekday == visit.starts_at.weekday()
        )
        and named.time in (None, visit.starts_at.time())
    ]
    return list(state.visits) if len(state.visits) == 1 else meant


def pick_visit(turn: Turn, reading: Reading) -> None:
    if len(meant := visits_meant(turn.state, reading)) == 1:
        take_up(turn, meant[0])
    proceed(turn)


def start_message(turn: Turn, reading: Reading) -> None:
    asides.note(turn, f'Said: "{reading.text}"')
    take_message(turn, lines.ASKED_TO)


def keep_message(turn: Turn, reading: Reading) -> None:
    asides.note(turn, f'Message: "{reading.text}"')
    turn.state.settled.add(Phase.MESSAGE)
    proceed(turn)


def say_goodbye(turn: Turn, reading: Reading) -> None:
    if turn.state.goal is Goal.MESSAGE and Intent.GIVE_UP not in reading.intents:
        turn.state.settled |= {Phase.MESSAGE, Phase.NAME, Phase.PHONE}
        proceed(turn)
    else:
        leave(turn)


def carry_on(turn: Turn, reading: Reading) -> None:
    state, job = turn.state, turn.state.details.job
    state.misses = state.stalls = 0
    if state.goal is Goal.WRAP_UP:
        state.goal = Goal.BOOK
        turn.conclude(Disposition.ABANDONED)
    if not (state.unsaid or state.to_spell) and state.phase in REVIEWING:
        turn.say(lines.CORRECTED)
    elif not state.unsaid and state.phase in ABOUT_JOB and job and job.fit >= Fit.LIKELY:
        turn.say(lines.CAN_HELP, conversational=True)
    proceed(turn)


def reopen(turn: Turn, reading: Reading) -> None:
    """The caller said which part is wrong, but not yet what it should be."""
    state = turn.state
    state.refusals += 1
    match reading.disputed:
        case _ if state.line.is_spoken and mishearing.dispute(turn, reading):
            pass
        case Phase.SPELLING:
            turn.ask(Phase.SPELLING)
            return
        case Phase.NAME:
            turn.keep(name="")
        case Phase.ADDRESS:
            turn.keep(address=Address(town=state.details.address.town))
        case Phase.TOWN:
            turn.keep(address=replace(state.details.address, town=""))
            state.settled.add(Phase.HOME_TOWN)
        case Phase.PHONE:
            turn.keep(phone="")
            state.settled.add(Phase.CALLER_ID)
        case Phase.JOB:
            turn.keep(job=None)
        case _:
            timing.turn_down(turn, [state.details.starts_at] if state.details.starts_at else [])
    proceed(turn)


def piece_given(turn: Turn, reading: Reading) -> None:
    mishearing.take_down(turn, reading)
    proceed(turn)


def bad_phone(turn: Turn, reading: Reading) -> None:
    state = turn.state
    state.settled.add(Phase.CALLER_ID)
    if state.phase not in ABOUT_PHONE:
        turn.keep(phone="")
        turn.say(lines.NOT_A_NUMBER)
        proceed(turn)
        return
    state.phase = Phase.PHONE
    begun, digits = state.digits_so_far, reading.bad_phone
    if digits != begun and len(begun + digits) <= LONGEST_PIECE:
        state.digits_so_far += digits
        turn.say(lines.GO_ON)
        turn.speak()
    else:
        state.digits_so_far = ""
        asides.note(turn, f"Gave an incomplete number: {digits}.")
        miss(turn, lines.NOT_A_NUMBER)


def wait(turn: Turn, reading: Reading) -> None:
    turn.state.stalls += 1
    turn.state.put_to_caller = ""
    turn.say(lines.TAKE_YOUR_TIME)
    turn.speak()


def repeat(turn: Turn, reading: Reading) -> None:
    turn.state.heard_in_full = ""
    stall(turn)


def doubt_job(turn: Turn, reading: Reading) -> None:
    miss(turn, lines.UNSURE_OF_JOB.format(services=turn.state.business.say_services()))


def not_understood(turn: Turn, reading: Reading) -> None:
    state = turn.state
    if state.phase is Phase.TIME and reading.when and not reading.when.unclear:
        miss(turn, "", reason=lines.NO_SLOTS)
    elif reading.this_number:
        miss(turn, lines.NUMBER_HIDDEN)
    elif reading.has_values and not reading.when.unclear:
        miss(turn, "")
    else:
        if state.misses and state.phase is not Phase.READ_BACK:
            asides.note(turn, f'Not understood ({state.phase}): "{reading.text[:120]}"')
        miss(turn, lines.NOT_CAUGHT)
