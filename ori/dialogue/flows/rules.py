"""How Ori responds to what someone said: the first rule that applies, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from ori.booking.business import Booking
from ori.dialogue import lines
from ori.dialogue.flows import noting, questions, reasons, responses, safety
from ori.dialogue.flows.agenda import proceed, take_message
from ori.dialogue.flows.mishearing import surname_of
from ori.dialogue.flows.retries import (
    MOST_FRUITLESS_TEXTS,
    MOST_STALLS,
    MOST_TURNS,
    give_up,
    stall,
)
from ori.dialogue.flows.turn import Turn
from ori.dialogue.flows.yes_no import ON_NO, ON_YES, keep_visit, refuse_fee
from ori.dialogue.meanings import ABOUT_A_VISIT, TURNED_AWAY, Cue, Reason
from ori.dialogue.state import REVIEWING, SMALL_QUESTIONS, Goal, Phase, State
from ori.dialogue.trust import Understood


@dataclass(frozen=True)
class Case:
    """An utterance, once its details have been taken down and its questions answered."""

    state: State
    heard: Understood
    learned: bool
    answered: bool


@dataclass(frozen=True)
class Rule:
    name: str
    applies: Callable[[Case], object]
    act: Callable[[Turn, Understood], None]


def respond(turn: Turn, heard: Understood) -> str:
    """Acts on an utterance and returns the name of the rule that decided how."""
    state = turn.state
    _count_turn(turn, heard)
    questions.take_check(turn, heard)
    learned = noting.take_down(turn, heard)
    if hazard := safety.hazard_in(turn, heard):
        safety.warn(turn, hazard, heard)
        return "danger"
    if state.phase is Phase.SAFETY and not heard.no:
        state.misses += 1
        safety.ask(turn)
        return "safety_question"
    if was_interrupted := state.phase is Phase.SAFETY:
        safety.resume(turn, heard)
    newly_urgent = safety.raise_if_urgent(turn, heard)
    answered = state.phase is not Phase.MESSAGE and questions.answer(turn, heard)
    can_be_asked = not (was_interrupted or heard.language)
    if heard.suspected and heard.suspected not in state.ruled_out and can_be_asked:
        safety.interrupt(turn, heard.suspected, heard)
        return "safety_question"
    if state.to_check and not (newly_urgent or was_interrupted):
        questions.check_item(turn, heard)
        return "which_item"
    is_dealt_with = answered or newly_urgent or was_interrupted or bool(heard.instructions)
    case = Case(state, heard, learned, is_dealt_with or bool(heard.email))
    rule = next(rule for rule in RULES if rule.applies(case))
    if state.line.is_thread and _is_going_nowhere(case, rule):
        if heard.says(Cue.THANKS, Cue.GOODBYE) or rule.name == "screened":
            state.unsaid = []
            turn.speak()  # Nobody is waiting for an answer.
        else:
            take_message(turn, lines.MISUNDERSTOOD)
        return "going_nowhere"
    rule.act(turn, heard)
    if rule.name != "unsure_why" and state.goal is not Goal.LISTEN:
        state.unplaced = ""
    return rule.name


def _count_turn(turn: Turn, heard: Understood) -> None:
    state = turn.state
    state.turns += 1
    state.silences = state.patience = 0
    turn.remember("Customer", heard.text)
    if heard.heard_to_end and state.put_to_caller:
        state.heard_in_full = state.put_to_caller
        if state.line.is_spoken:
            state.spelled_back = surname_of(state.details.name)


def _is_going_nowhere(case: Case, rule: Rule) -> bool:
    state, heard = case.state, case.heard
    is_repeated = state.recent.count(state.recent[-1]) > 1 if heard.text else True
    was_answered = bool(heard.questions) and not (state.owed or is_repeated)
    if case.learned or was_answered or rule.name in _PROGRESS:
        state.fruitless = 0
    elif rule.name != "small_talk" or heard.says(Cue.GREETING, Cue.THANKS):
        state.fruitless += 1 + is_repeated  # Word for word again, it is likelier a machine.
    return state.fruitless >= MOST_FRUITLESS_TEXTS


def _is_clear_yes(case: Case) -> bool:
    heard = case.heard
    return (
        case.state.phase is Phase.READ_BACK
        and heard.consents
        and not (case.learned or heard.when.unclear or (heard.phone and heard.phone.digits))
        and not heard.says(Cue.REPEAT, Cue.WAIT, Cue.GIVE_UP)
        and not (heard.says(Cue.KEEP) and case.state.visit)
        and not heard.wants(Reason.PERSON)
        and not (heard.wants(Reason.CANCEL_VISIT) and case.state.goal is not Goal.CANCEL)
    )


def _gives_the_message(case: Case) -> bool:
    heard = case.heard
    has_nothing_to_add = not heard.leftover and (heard.no or heard.cues)
    return case.state.phase is Phase.MESSAGE and not (has_nothing_to_add or heard.is_empty)


def _is_screened(case: Case) -> bool:
    """A pitch that goes on to ask for the owner is still a pitch."""
    state, heard = case.state, case.heard
    persists = state.reason in TURNED_AWAY and not heard.wants(Reason.JOB, Reason.QUOTE)
    is_customer = heard.wants(*ABOUT_A_VISIT, Reason.COMPLAINT, Reason.BILLING)
    return heard.wants(*TURNED_AWAY) or (persists and not is_customer)


def _is_about_a_visit(case: Case) -> bool:
    """Mid-booking, "change the appointment to three" is about the booking in hand."""
    state, heard = case.state, case.heard
    moves = heard.wants(Reason.MOVE_VISIT)
    if state.goal is Goal.MESSAGE or (state.goal is Goal.CANCEL and not moves):
        return False
    if heard.wants(Reason.CANCEL_VISIT) and state.visit:
        return True
    in_hand = state.goal is not Goal.CANCEL and state.phase in {Phase.TIME, *REVIEWING}
    is_booking = state.goal is Goal.BOOK and not state.visits
    return heard.wants(*ABOUT_A_VISIT) and not (in_hand or is_booking)


def _is_for_the_office(case: Case) -> bool:
    return case.heard.wants(*reasons.FOR_THE_OFFICE) and case.state.goal is not Goal.MESSAGE


def _has_its_own_way(case: Case) -> bool:
    """A quote for a service that is estimated on site, or declined, goes as that job would."""
    state, heard = case.state, case.heard
    ways = {state.business.booking_of(state.details.job)}
    ways.update(each.booking for each in state.services_in_question)
    is_wanted = heard.wants(Reason.QUOTE) and state.goal in (Goal.LISTEN, Goal.WRAP_UP)
    is_new = not (heard.says(Cue.HAS_QUOTE) or state.visit)
    return is_wanted and is_new and ways != {Booking.BOOK}


def _refuses_the_fee(case: Case) -> bool:
    heard = case.heard
    walks_away = heard.says(Cue.GIVE_UP, Cue.GOODBYE) and not heard.yes
    is_final = not (heard.wants(Reason.PERSON) or heard.questions)
    return case.state.phase is Phase.FEE and (heard.no or walks_away) and is_final


def _is_leaving(case: Case) -> bool:
    state, heard = case.state, case.heard
    drops_booking = heard.wants(Reason.CANCEL_VISIT) and state.goal is Goal.BOOK
    # "No thanks, that's all" to a question of detail answers the question.
    answers = (heard.no and state.phase in ON_NO) or (heard.yes and state.phase in ON_YES)
    may_go = state.expects_a_reason or state.goal is Goal.MESSAGE
    signs_off = heard.says(Cue.GOODBYE) and (may_go or not answers)
    gives_up = heard.says(Cue.GIVE_UP) and (
        may_go or not (answers and state.phase in SMALL_QUESTIONS)
    )
    return not case.learned and (signs_off or gives_up or drops_booking)


def _keeps_the_visit(case: Case) -> bool:
    state, heard = case.state, case.heard
    if state.goal not in (Goal.MOVE, Goal.CANCEL) or state.visit is None:
        return False
    declines = state.goal is Goal.CANCEL and heard.no and not heard.wants(*ABOUT_A_VISIT)
    return (
        heard.says(Cue.KEEP, Cue.GIVE_UP)
        or declines
        or state.details.starts_at == state.visit.starts_at
    )


def _answers_and_adds(case: Case) -> bool:
    """As in "No, just book me tomorrow", whose no still answers the question."""
    heard = case.heard
    answers_itself = heard.phone or heard.address or heard.says(Cue.THIS_NUMBER, Cue.SAME_ADDRESS)
    is_answer = case.state.phase in {*SMALL_QUESTIONS, Phase.FEE} and heard.yes != heard.no
    return case.learned and is_answer and not answers_itself


def _answer(turn: Turn, heard: Understood) -> None:
    (ON_YES if heard.yes and not heard.no else ON_NO)[turn.state.phase](turn)


def _starts_a_job(case: Case) -> bool:
    state = case.state
    if state.goal is Goal.MESSAGE:
        wanted_a_price = state.message_reason == lines.FOR_THE_OFFICE[Reason.QUOTE].headline
        return wanted_a_price and case.heard.says(Cue.BOOK) and not case.heard.questions
    if state.goal is Goal.WRAP_UP and state.visit and not case.learned:
        return False  # They have the visit that they are asking for.
    return case.heard.wants(Reason.JOB) and state.goal in (Goal.LISTEN, Goal.LEAD, Goal.WRAP_UP)


def _names_another_time(case: Case) -> bool:
    state, when = case.state, case.heard.when
    return state.goal is Goal.LISTEN and bool(state.visits and (when.date or when.time))


def _is_small_talk(case: Case) -> bool:
    heard = case.heard
    is_pleasant = heard.yes or heard.says(Cue.GREETING, Cue.THANKS, Cue.WAIT)
    is_idle = case.state.line.is_thread and case.state.expects_a_reason
    return is_idle and is_pleasant and not (case.answered or heard.no)


def _says_yes(case: Case) -> bool:
    phase, heard = case.state.phase, case.heard
    signs_off = phase is Phase.ANYTHING_ELSE and heard.says(Cue.THANKS)
    return phase in ON_YES and heard.yes and not (heard.no or heard.when or signs_off)


def _says_no(case: Case) -> bool:
    state, heard = case.state, case.heard
    if state.phase is Phase.CALLER_ID and heard.says(Cue.OTHER_NUMBER):
        return True
    if state.phase is Phase.ANYTHING_ELSE and heard.says(Cue.THANKS) and not heard.questions:
        return True
    is_only_asking = state.phase is Phase.READ_BACK and heard.questions
    return state.phase in ON_NO and heard.no and not (heard.when or is_only_asking)


def _plainly(act: Callable[[Turn], None]) -> Callable[[Turn, Understood], None]:
    return lambda turn, heard: act(turn)


_OPTIONAL = {Phase.EMAIL, Phase.ADDRESS, Phase.POSTAL_CODE, Phase.AT_THE_DOOR}

RULES = (
    Rule("confirmed", _is_clear_yes, responses.commit),
    Rule(
        "too_long",
        lambda case: case.state.turns > MOST_TURNS or case.state.stalls >= MOST_STALLS,
        lambda turn, heard: give_up(turn, lines.MISUNDERSTOOD),
    ),
    Rule(
        "other_language",
        lambda case: case.heard.language or case.state.language,
        reasons.speak_their_language,
    ),
    Rule("piece_given", lambda case: case.heard.piece, responses.piece_given),
    Rule("backchannel", lambda case: case.heard.is_empty and not case.answered, _plainly(stall)),
    Rule("message_given", _gives_the_message, responses.keep_message),
    Rule("fee_refused", _refuses_the_fee, _plainly(refuse_fee)),
    Rule("screened", _is_screened, reasons.screen),
    Rule("quote_for_a_service", _has_its_own_way, reasons.start_job),
    Rule("for_the_office", _is_for_the_office, reasons.pass_to_the_office),
    Rule(
        "wants_person",
        lambda case: case.heard.wants(Reason.PERSON) and case.state.goal is not Goal.MESSAGE,
        _plainly(reasons.hand_over),
    ),
    Rule("kept", _keeps_the_visit, _plainly(keep_visit)),
    Rule("about_a_visit", _is_about_a_visit, reasons.find_visit),
    Rule("job", _starts_a_job, reasons.start_job),
    Rule("leaving", _is_leaving, responses.say_goodbye),
    Rule(
        "visit_picked",
        lambda case: (
            case.state.phase is Phase.WHICH_VISIT
            and len(reasons.visits_meant(case.state, case.heard)) == 1
        ),
        reasons.pick_visit,
    ),
    Rule(
        "bad_phone", lambda case: case.heard.phone and case.heard.phone.digits, responses.bad_phone
    ),
    Rule(
        "question",
        lambda case: case.heard.questions and case.state.goal is Goal.LISTEN,
        reasons.after_a_question,
    ),
    Rule("another_time", _names_another_time, reasons.offer_move),
    Rule(
        "unsure_why",
        lambda case: case.heard.guess and case.state.goal is Goal.LISTEN,
        reasons.ask_why_they_rang,
    ),
    Rule("answered_with_details", _answers_and_adds, _answer),
    Rule("details_given", lambda case: case.learned, responses.carry_on),
    Rule("repeat", lambda case: case.heard.says(Cue.REPEAT), responses.repeat),
    Rule("wait", lambda case: case.heard.says(Cue.WAIT) and not case.answered, responses.wait),
    Rule(
        "part_disputed",
        lambda case: case.heard.disputed and case.state.goal is not Goal.CANCEL,
        responses.reopen,
    ),
    Rule(
        "small_talk",
        lambda case: _is_small_talk(case) and case.state.phase is not Phase.WANTS_CALL,
        responses.small_talk,
    ),
    Rule("yes", _says_yes, _answer),
    Rule("no", _says_no, lambda turn, heard: ON_NO[turn.state.phase](turn)),
    Rule("aside", lambda case: case.answered, responses.aside),
    Rule(
        "skipped",
        lambda case: case.state.phase in _OPTIONAL & case.state.settled,
        _plainly(proceed),
    ),
    Rule(
        "no_reason_yet",
        lambda case: (
            case.state.phase is Phase.OPENING
            or case.heard.says(Cue.BOOK, Cue.GREETING)
            or case.heard.wants(Reason.PERSON)
        ),
        _plainly(stall),
    ),
    Rule(
        "spelling_confirmed",
        lambda case: case.state.phase is Phase.SPELLING and case.heard.name,
        responses.carry_on,
    ),
    Rule("not_understood", lambda case: True, responses.not_understood),
)
_PROGRESS = {
    *("confirmed", "yes", "no", "part_disputed", "bad_phone", "message_given"),
    *("job", "kept", "about_a_visit", "visit_picked", "wants_person"),
}
