"""How Ori responds to what a caller said: the first rule that applies, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from calls.reception import asides, lines, noting, responses
from calls.reception.reading import ABOUT_JOB, REVIEWING, Reading
from calls.reception.replies import ON_NO, ON_YES, hand_over
from calls.reception.setbacks import MOST_STALLS, MOST_TURNS, give_up, stall
from calls.reception.state import Goal, Phase, State, Words
from calls.reception.turn import Turn
from ori.dialogue.readers.consent import Consent
from ori.language.intents import Intent
from ori.language.jobs import Fit
from ori.language.urgency import Hazard, Urgency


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
        if state.line.is_spoken:
            state.spelled_back = state.details.name.rpartition(" ")[2]
    learned = noting.take_down(turn, reading)
    if reading.hazard:
        state.urgency = Urgency.DANGER
        state.unsaid = [Words(lines.DANGER[reading.hazard])]
        stays = reading.hazard is Hazard.MEDICAL
        _raise_alarm(turn, reading, f"DANGER, told to {'' if stays else 'get out and '}call 911")
        turn.hang_up(lines.MEDICAL_GOODBYE if stays else lines.DANGER_GOODBYE)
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


def _is_about_a_visit(heard: Heard) -> bool:
    """Mid-booking, "change the appointment to three" is about the booking in hand."""
    state = heard.state
    if state.goal is Goal.MESSAGE or (state.goal is Goal.CANCEL and not heard.wants(Intent.MOVE)):
        return False
    if heard.wants(Intent.CANCEL) and state.visit:
        return True
    in_hand = state.goal is not Goal.CANCEL and state.phase in {Phase.TIME, *REVIEWING}
    return heard.wants(Intent.CANCEL, Intent.MOVE, Intent.CHECK_VISIT) and not in_hand


def _is_doubtful_job(heard: Heard) -> bool:
    job = heard.state.details.job
    return heard.state.phase in ABOUT_JOB and job is not None and job.fit is Fit.UNKNOWN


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
    Rule("confirmed", _is_clear_yes, responses.commit),
    Rule(
        "too_long",
        lambda heard: heard.state.turns > MOST_TURNS or heard.state.stalls >= MOST_STALLS,
        lambda turn, reading: give_up(turn, lines.MISUNDERSTOOD),
    ),
    Rule("piece_given", lambda heard: heard.reading.piece, responses.piece_given),
    Rule("backchannel", lambda heard: heard.reading.backchannel, _plainly(stall)),
    Rule(
        "message_given",
        lambda heard: heard.state.phase is Phase.MESSAGE and len(heard.reading.text.split()) > 2,
        responses.keep_message,
    ),
    Rule(
        "wants_person",
        lambda heard: heard.wants(Intent.PERSON) and heard.state.goal is not Goal.MESSAGE,
        _plainly(hand_over),
    ),
    Rule("about_a_visit", _is_about_a_visit, responses.find_visit),
    Rule(
        "wants_message",
        lambda heard: heard.wants(Intent.MESSAGE) and heard.state.goal is not Goal.MESSAGE,
        responses.start_message,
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
        responses.say_goodbye,
    ),
    Rule(
        "visit_picked",
        lambda heard: (
            heard.state.phase is Phase.WHICH_VISIT
            and len(responses.visits_meant(heard.state, heard.reading)) == 1
        ),
        responses.pick_visit,
    ),
    Rule("bad_phone", lambda heard: heard.reading.bad_phone, responses.bad_phone),
    Rule("doubtful_job", _is_doubtful_job, responses.doubt_job),
    Rule("details_given", lambda heard: heard.learned, responses.carry_on),
    Rule("repeat", lambda heard: heard.wants(Intent.REPEAT), responses.repeat),
    Rule("wait", lambda heard: heard.wants(Intent.WAIT) and not heard.answered, responses.wait),
    Rule(
        "part_disputed",
        lambda heard: heard.reading.disputed and heard.state.goal is not Goal.CANCEL,
        responses.reopen,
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
        responses.carry_on,
    ),
    Rule("not_understood", lambda heard: True, responses.not_understood),
)
