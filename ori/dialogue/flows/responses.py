"""What the rules do in the middle of a flow."""

from dataclasses import replace

from ori.booking.details import Fit, Job
from ori.dialogue import lines
from ori.dialogue.effects import Book, Cancel
from ori.dialogue.flows import mishearing, timing, verifying
from ori.dialogue.flows.agenda import proceed, read_back
from ori.dialogue.flows.reasons import acknowledge_job
from ori.dialogue.flows.retries import SILENCES_WHILE_WAITING, ask_again, miss, stall
from ori.dialogue.flows.turn import Turn
from ori.dialogue.flows.yes_no import leave
from ori.dialogue.meanings import Cue, Urgency
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import ABOUT_JOB, ABOUT_PHONE, REVIEWING, Goal, Phase
from ori.dialogue.trust import Understood
from ori.language.places.addresses import Address

# A number may be given in pieces. Any longer run of digits was meant as the whole of it.
LONGEST_PIECE = 6


def commit(turn: Turn, heard: Understood) -> None:
    state, statement = turn.state, read_back(turn)
    if not (heard.heard_to_end and statement and state.put_to_caller == statement):
        if state.heard_in_full != statement:
            turn.say(lines.LET_ME_FINISH)
        # In writing they cannot have misheard, so the question is put just as it was.
        (proceed if state.line.is_written else stall)(turn)
        return
    state.put_to_caller = ""
    if state.goal is Goal.CANCEL and state.visit:
        turn.effects.append(Cancel(state.visit.id))
    else:
        # A call can be booked with no job, and is then about whatever they have said.
        turn.keep(job=state.details.job or Job(" ".join(state.notes), Fit.LIKELY))
        is_urgent = state.urgency is not Urgency.ROUTINE
        turn.effects.append(
            Book(
                state.details,
                state.visit,
                is_urgent,
                verifying.unverified(state),
                state.work,
                state.line.is_spoken,
            )
        )


def keep_message(turn: Turn, heard: Understood) -> None:
    turn.promise(f'Message: "{heard.text}"')
    turn.state.settled.add(Phase.MESSAGE)
    proceed(turn)


def say_goodbye(turn: Turn, heard: Understood) -> None:
    state = turn.state
    if state.goal is Goal.MESSAGE and not heard.says(Cue.GIVE_UP):
        state.settled |= {Phase.MESSAGE, Phase.NAME, Phase.ADDRESS, Phase.PHONE}
        proceed(turn)
        return
    if state.phase is Phase.READ_BACK and not (state.misses or heard.no or heard.says(Cue.GIVE_UP)):
        miss(turn, lines.NOT_YET_DONE)  # They may be leaving in the belief that it is settled.
        return
    if state.line.is_thread and heard.says(Cue.THANKS) and not heard.no:
        turn.say(lines.YOU_ARE_WELCOME)
    leave(turn)


def carry_on(turn: Turn, heard: Understood) -> None:
    state, job = turn.state, turn.state.details.job
    state.misses = state.stalls = 0
    state.heard_in_full = ""  # So they hear what became of it, even if nothing has changed.
    reopens = state.goal is Goal.WRAP_UP and (state.visit or job)
    if reopens or (state.phase is Phase.WANTS_CALL and heard.when):
        state.goal = Goal.BOOK
        turn.conclude(Disposition.ABANDONED)
    if not (state.unsaid or state.to_spell) and state.phase in REVIEWING:
        turn.say(lines.CORRECTED)
    elif heard.service or (state.phase in ABOUT_JOB and heard.job):
        acknowledge_job(turn)
    proceed(turn)


def reopen(turn: Turn, heard: Understood) -> None:
    """The caller said which part is wrong, but not yet what it should be."""
    state = turn.state
    assert heard.disputed
    state.refusals += 1
    match heard.disputed.detail:
        case _ if state.line.is_spoken and mishearing.dispute(turn, heard.disputed):
            pass
        case Phase.SPELLING:
            turn.ask(Phase.SPELLING)
            return
        case Phase.NAME:
            turn.keep(name="")
        case Phase.ADDRESS:
            turn.keep(address=Address(town=state.details.address.town))
            state.settled.add(Phase.SAME_ADDRESS)
        case Phase.TOWN:
            turn.keep(address=replace(state.details.address, town=""))
            state.settled.add(Phase.HOME_TOWN)
        case Phase.PHONE:
            turn.keep(phone="", extension="")
            state.settled.add(Phase.CALLER_ID)
        case Phase.JOB:
            turn.keep(job=None)
        case _:
            timing.turn_down(turn, [state.details.starts_at] if state.details.starts_at else [])
    proceed(turn)


def piece_given(turn: Turn, heard: Understood) -> None:
    verifying.take_piece(turn, heard)
    proceed(turn)


def bad_phone(turn: Turn, heard: Understood) -> None:
    state = turn.state
    assert heard.phone
    state.settled.add(Phase.CALLER_ID)
    if state.phase not in ABOUT_PHONE:
        turn.keep(phone="")
        turn.say(lines.NOT_A_NUMBER)
        proceed(turn)
        return
    state.phase = Phase.PHONE
    begun, digits = state.digits_so_far, heard.phone.digits
    if digits != begun and len(begun + digits) <= LONGEST_PIECE:
        state.digits_so_far += digits
        turn.say(lines.GO_ON)
        turn.speak()
    else:
        state.digits_so_far = ""
        turn.note(f"Gave an incomplete number: {digits}.")
        miss(turn, lines.NOT_A_NUMBER)


def wait(turn: Turn, heard: Understood) -> None:
    state = turn.state
    state.stalls += 1
    state.put_to_caller, state.patience = "", SILENCES_WHILE_WAITING
    turn.say(lines.TAKE_YOUR_TIME)
    turn.speak()


def repeat(turn: Turn, heard: Understood) -> None:
    turn.state.heard_in_full = ""
    stall(turn)


def small_talk(turn: Turn, heard: Understood) -> None:
    """By text, an "ok" needs no answer, and answering it would only draw another."""
    state = turn.state
    if heard.says(Cue.GREETING) or state.spoke_at is None:
        first_name = state.details.name.partition(" ")[0]
        if state.spoke_at:
            turn.say(lines.HELLO_AGAIN, name=first_name and f", {first_name}")
        turn.ask(Phase.OPENING)
    else:
        turn.say(lines.YOU_ARE_WELCOME if heard.says(Cue.THANKS) else "")
        turn.speak()


def aside(turn: Turn, heard: Understood) -> None:
    """Their question has been answered, and Ori's still stands."""
    if turn.state.line.is_written:
        ask_again(turn)
    else:
        stall(turn)


def not_understood(turn: Turn, heard: Understood) -> None:
    state = turn.state
    if state.phase is Phase.TIME and heard.when and not heard.when.unclear:
        miss(turn, "", cause=lines.NO_SLOTS)
    elif heard.says(Cue.THIS_NUMBER) and not state.caller.number:
        miss(turn, lines.NUMBER_HIDDEN)
    elif state.phase is Phase.CALLER_ID and state.misses:
        # The number that they rang from is a fair guess, and the read-back will check it.
        turn.keep(phone=state.caller.number)
        proceed(turn)
    elif state.phase is Phase.READ_BACK and heard.yes:
        miss(turn, lines.TO_BE_SURE)
    elif heard.has_values and not heard.when.unclear:
        miss(turn, "")
    else:
        turn.note(heard.text)
        miss(turn, lines.NOT_CAUGHT)
