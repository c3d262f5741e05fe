"""How Ori responds to what a caller said: the first rule that applies, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from calls.reception import asides, lines, noting, timing
from calls.reception.agenda import proceed, read_back, say_visits, take_message, take_up, wrap_up
from calls.reception.effects import Book, Cancel
from calls.reception.outcomes import Disposition
from calls.reception.reading import ABOUT_JOB, ABOUT_PHONE, REVIEWING, Reading
from calls.reception.replies import ON_NO, ON_YES, hand_over, leave
from calls.reception.setbacks import MOST_STALLS, MOST_TURNS, give_up, miss, stall
from calls.reception.state import Goal, Phase, State, Visit, Words
from calls.reception.turn import Turn
from ori.language.addresses import Address
from ori.language.consent import Consent
from ori.language.intents import Intent
from ori.language.jobs import Fit
from ori.language.urgency import Urgency

LONGEST_PIECE = 6


@dataclass(frozen=True)
class Heard:
    """An utterance, once its details have been taken down and its questions answered."""

    state: State
    reading: Reading
    learned: bool
    answered: bool

    def wants(self, *intents: Intent) -> bool:
        return not self.reading.intents.isdisjoint(intents)


@dataclass(frozen=True)
class Rule:
    name: str
    applies: Callable[[Heard], object]
    act: Callable[[Turn, Reading], None]


def respond(turn: Turn, reading: Reading) -> str:
    """Acts on an utterance and returns the name of the rule that decided how."""
    state = turn.state
    state.turns += 1
    state.silences = 0
    if reading.heard_to_end and state.put_to_caller:
        state.heard_in_full = state.put_to_caller
    learned = noting.take_down(turn, reading)
    if reading.hazard:
        state.urgency = Urgency.DANGER
        state.unsaid = [Words(lines.DANGER[reading.hazard])]
        _raise_alarm(turn, reading, "DANGER, told to get out and call 911")
        turn.hang_up(lines.DANGER_GOODBYE)
        return "danger"
    newly_urgent = reading.urgent and state.urgency is Urgency.ROUTINE
    if newly_urgent:
        state.urgency = Urgency.URGENT
        turn.say(lines.URGENT)
        _raise_alarm(turn, reading, "URGENT")
    answered = state.phase is not Phase.MESSAGE and asides.answer(turn, reading)
    heard = Heard(state, reading, learned, answered or newly_urgent)
    rule = next(rule for rule in RULES if rule.applies(heard))
    rule.act(turn, reading)
    return rule.name


def _raise_alarm(turn: Turn, reading: Reading, label: str) -> None:
    turn.state.alarm = f'{label}: "{reading.text[:200]}"'
    turn.alert()


def _is_clear_yes(heard: Heard) -> bool:
    reading = heard.reading
    return (
        heard.state.phase is Phase.READ_BACK
        and reading.consent is Consent.YES
        and not (heard.learned or reading.bad_phone or reading.when.unclear)
        and not heard.wants(Intent.REPEAT, Intent.WAIT, Intent.GIVE_UP, Intent.PERSON)
        and not (heard.wants(Intent.CANCEL) and heard.state.goal is not Goal.CANCEL)
    )


def _commit(turn: Turn, reading: Reading) -> None:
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


def _is_about_a_visit(heard: Heard) -> bool:
    """Mid-booking, "change the appointment to three" is about the booking in hand."""
    state = heard.state
    if state.goal is Goal.MESSAGE or (state.goal is Goal.CANCEL and not heard.wants(Intent.MOVE)):
        return False
    if heard.wants(Intent.CANCEL) and state.visit:
        return True
    in_hand = state.goal is not Goal.CANCEL and state.phase in {Phase.TIME, *REVIEWING}
    return heard.wants(Intent.CANCEL, Intent.MOVE, Intent.CHECK_VISIT) and not in_hand


def _find_visit(turn: Turn, reading: Reading) -> None:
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
        _pick_visit(turn, reading)


def _visits_meant(state: State, reading: Reading) -> list[Visit]:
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


def _pick_visit(turn: Turn, reading: Reading) -> None:
    if len(meant := _visits_meant(turn.state, reading)) == 1:
        take_up(turn, meant[0])
    proceed(turn)


def _start_message(turn: Turn, reading: Reading) -> None:
    asides.note(turn, f'Said: "{reading.text}"')
    take_message(turn, lines.ASKED_TO)


def _keep_message(turn: Turn, reading: Reading) -> None:
    asides.note(turn, f'Message: "{reading.text}"')
    turn.state.settled.add(Phase.MESSAGE)
    proceed(turn)


def _say_goodbye(turn: Turn, reading: Reading) -> None:
    if turn.state.goal is Goal.MESSAGE and Intent.GIVE_UP not in reading.intents:
        turn.state.settled |= {Phase.MESSAGE, Phase.NAME, Phase.PHONE}
        proceed(turn)
    else:
        leave(turn)


def _carry_on(turn: Turn, reading: Reading) -> None:
    state, job = turn.state, turn.state.details.job
    state.misses = state.stalls = 0
    if state.goal is Goal.WRAP_UP:
        state.goal = Goal.BOOK
        turn.conclude(Disposition.ABANDONED)
    if not state.unsaid and state.phase in REVIEWING:
        turn.say(lines.CORRECTED)
    elif not state.unsaid and state.phase in ABOUT_JOB and job and job.fit >= Fit.LIKELY:
        turn.say(lines.CAN_HELP, conversational=True)
    proceed(turn)


def _reopen(turn: Turn, reading: Reading) -> None:
    """The caller said which part is wrong, but not yet what it should be."""
    state = turn.state
    state.refusals += 1
    match reading.disputed:
        case Phase.SPELLING:
            turn.ask(Phase.SPELLING)
            return
        case Phase.NAME:
            turn.keep(name="")
        case Phase.ADDRESS:
            turn.keep(address=Address(town=state.details.address.town))
        case Phase.PHONE:
            turn.keep(phone="")
            state.settled.add(Phase.CALLER_ID)
        case Phase.JOB:
            turn.keep(job=None)
        case _:
            timing.turn_down(turn, [state.details.starts_at] if state.details.starts_at else [])
    proceed(turn)


def _bad_phone(turn: Turn, reading: Reading) -> None:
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


def _wait(turn: Turn, reading: Reading) -> None:
    turn.state.stalls += 1
    turn.state.put_to_caller = ""
    turn.say(lines.TAKE_YOUR_TIME)
    turn.speak()


def _repeat(turn: Turn, reading: Reading) -> None:
    turn.state.heard_in_full = ""
    stall(turn)


def _is_doubtful_job(heard: Heard) -> bool:
    job = heard.state.details.job
    return heard.state.phase in ABOUT_JOB and job is not None and job.fit is Fit.UNKNOWN


def _doubt_job(turn: Turn, reading: Reading) -> None:
    miss(turn, lines.UNSURE_OF_JOB.format(services=turn.state.business.say_services()))


def _not_understood(turn: Turn, reading: Reading) -> None:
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


def _says_yes(heard: Heard) -> bool:
    reading, phase = heard.reading, heard.state.phase
    return phase in ON_YES and reading.consent is Consent.YES and not reading.when


def _says_no(heard: Heard) -> bool:
    reading, phase = heard.reading, heard.state.phase
    objects = phase is Phase.READ_BACK and reading.consent is Consent.NO and not heard.answered
    return phase in ON_NO and (objects or (reading.plain_no and not reading.when))


def _plainly(act: Callable[[Turn], None]) -> Callable[[Turn, Reading], None]:
    return lambda turn, reading: act(turn)


RULES = (
    Rule("confirmed", _is_clear_yes, _commit),
    Rule(
        "too_long",
        lambda heard: heard.state.turns > MOST_TURNS or heard.state.stalls >= MOST_STALLS,
        lambda turn, reading: give_up(turn, lines.MISUNDERSTOOD),
    ),
    Rule("backchannel", lambda heard: heard.reading.backchannel, _plainly(stall)),
    Rule(
        "message_given",
        lambda heard: heard.state.phase is Phase.MESSAGE and len(heard.reading.text.split()) > 2,
        _keep_message,
    ),
    Rule(
        "wants_person",
        lambda heard: heard.wants(Intent.PERSON) and heard.state.goal is not Goal.MESSAGE,
        _plainly(hand_over),
    ),
    Rule("about_a_visit", _is_about_a_visit, _find_visit),
    Rule(
        "wants_message",
        lambda heard: heard.wants(Intent.MESSAGE) and heard.state.goal is not Goal.MESSAGE,
        _start_message,
    ),
    Rule(
        "leaving",
        lambda heard: (
            not heard.learned
            and (
                heard.wants(Intent.GOODBYE, Intent.GIVE_UP, Intent.WRONG_NUMBER)
                or (heard.wants(Intent.CANCEL) and heard.state.goal is Goal.BOOK)
            )
        ),
        _say_goodbye,
    ),
    Rule(
        "visit_picked",
        lambda heard: (
            heard.state.phase is Phase.WHICH_VISIT
            and len(_visits_meant(heard.state, heard.reading)) == 1
        ),
        _pick_visit,
    ),
    Rule("bad_phone", lambda heard: heard.reading.bad_phone, _bad_phone),
    Rule("doubtful_job", _is_doubtful_job, _doubt_job),
    Rule("details_given", lambda heard: heard.learned, _carry_on),
    Rule("repeat", lambda heard: heard.wants(Intent.REPEAT), _repeat),
    Rule("wait", lambda heard: heard.wants(Intent.WAIT) and not heard.answered, _wait),
    Rule(
        "part_disputed",
        lambda heard: heard.reading.disputed and heard.state.goal is not Goal.CANCEL,
        _reopen,
    ),
    Rule("yes", _says_yes, lambda turn, reading: ON_YES[turn.state.phase](turn)),
    Rule("no", _says_no, lambda turn, reading: ON_NO[turn.state.phase](turn)),
    Rule("aside", lambda heard: heard.answered, _plainly(stall)),
    Rule(
        "no_job_yet",
        lambda heard: heard.state.phase is Phase.OPENING or heard.wants(Intent.BOOK),
        _plainly(stall),
    ),
    Rule(
        "spelling_confirmed",
        lambda heard: heard.state.phase is Phase.SPELLING and heard.reading.name,
        _carry_on,
    ),
    Rule("not_understood", lambda heard: True, _not_understood),
)
