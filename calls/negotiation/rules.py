"""How Ori responds to what a transporter said: the first rule that applies, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from calls.negotiation import bargaining, lines, terms
from calls.negotiation.effects import Suppress
from calls.negotiation.phases import ON_NO, ON_YES, has_no_truck
from calls.negotiation.state import (
    AFTER_THE_RATE,
    QUESTIONS_OF_TERMS,
    READ_BACKS,
    Outcome,
    Phase,
    State,
)
from calls.negotiation.trust import Reading
from calls.negotiation.turn import Turn
from ori.language.hinglish.rates import Doubt
from ori.language.hinglish.signs import Sign

MOST_MISSES = 3
MOST_TURNS = 40

Act = Callable[[Turn, Reading], object]


@dataclass(frozen=True)
class Rule:
    name: str
    applies: Callable[[Reading, State], object]
    act: Act


def respond(turn: Turn, reading: Reading) -> str:
    """Acts on an utterance and returns the name of the rule that decided how."""
    state = turn.state
    state.turns, state.silences = state.turns + 1, 0
    turn.remember(reading.text)
    rule = next((rule for rule in EXITS if rule.applies(reading, state)), None)
    if rule is None:
        reading.has_news = terms.take_down(turn, reading)
        _answer_questions(turn, reading)
        rule = next((rule for rule in RULES if rule.applies(reading, state)), None)
        rule = rule or (NOTED if reading.has_news else NOT_UNDERSTOOD)
    if rule not in MISSES:
        state.misses = 0
    rule.act(turn, reading)
    return rule.name


def _answer_questions(turn: Turn, reading: Reading) -> None:
    for sign, answer in lines.ANSWERS.items():
        if reading.shows(sign):
            unknown = sign is Sign.ASKS_PAYMENT and not turn.state.assignment.load.payment
            turn.say(lines.NOT_KNOWN if unknown else answer)


def _shows(*signs: Sign) -> Callable[[Reading, State], bool]:
    return lambda reading, state: reading.shows(*signs)


def _leave(outcome: Outcome) -> Act:
    return lambda turn, reading: turn.leave(outcome)


def _part(outcome: Outcome) -> Act:
    """Leave, keeping what they said on the way out: "45 hazaar, baaki pooch ke batata hoon"."""

    def act(turn: Turn, reading: Reading) -> None:
        state = turn.state
        terms.take_down(turn, reading)
        if state.standing.agreed:
            terms.keep_words(turn, reading)
        if reading.quote:
            state.standing.agreed = None
            if bargaining.is_believed(reading, state):
                state.standing.quote = reading.quote
        if outcome is Outcome.CALLBACK:
            state.callback_at = reading.callback_at
        turn.leave(outcome)

    return act


def _suppress(turn: Turn, reading: Reading) -> None:
    turn.effects.append(Suppress())
    turn.leave(Outcome.DO_NOT_CALL)


def _check_opt_out(turn: Turn, reading: Reading) -> None:
    terms.take_down(turn, reading)
    turn.state.interrupted = turn.state.phase
    turn.ask(Phase.CHECK_OPT_OUT)


def _confirms_opt_out(reading: Reading, state: State) -> bool:
    agrees = reading.shows(Sign.CONFIRMS, Sign.STOP, Sign.LIKELY_OPT_OUT)
    return state.phase is Phase.CHECK_OPT_OUT and agrees


def _may_opt_out(reading: Reading, state: State) -> bool:
    is_doubtful = reading.shows(Sign.LIKELY_OPT_OUT, Sign.MAY_OPT_OUT)
    return is_doubtful and state.phase is not Phase.CHECK_OPT_OUT


def _strike(turn: Turn, reading: Reading) -> None:
    turn.state.standing.strikes += 1
    if turn.state.standing.strikes > 1:
        turn.leave(Outcome.ABUSE)
    else:
        turn.say(lines.BE_CIVIL)
        turn.ask_again()


def _hold(turn: Turn, reading: Reading) -> None:
    turn.state.on_hold = True
    turn.say(lines.HOLDING)
    turn.speak()


def _again(line: str = "") -> Act:
    def act(turn: Turn, reading: Reading) -> None:
        if line:
            turn.say(line)
        turn.ask_again()

    return act


def _miss(line: str, *, about_rate: bool = False) -> Act:
    def act(turn: Turn, reading: Reading) -> None:
        turn.state.misses += 1
        if about_rate:
            turn.state.standing.agreed = None
        if turn.state.misses >= MOST_MISSES:
            turn.leave(Outcome.NOT_UNDERSTOOD)
        else:
            turn.say(line)
            turn.ask(Phase.RATE if about_rate else turn.state.phase)

    return act


def _doubt(name: str, doubt: Doubt, line: str) -> Rule:
    return Rule(name, lambda reading, state: reading.doubt is doubt, _miss(line, about_rate=True))


def _is_wrong_number(reading: Reading, state: State) -> bool:
    # Once a figure is on the table, "galat number" is about the figure.
    return reading.shows(Sign.WRONG_NUMBER) and not (state.pending or state.standing.quote)


def _has_no_truck(reading: Reading, state: State) -> bool:
    plain_no = state.phase is Phase.TRUCK and reading.shows(Sign.NO)
    another_day = state.phase is Phase.TRUCK and reading.callback_at
    return (reading.shows(Sign.NO_TRUCK) or plain_no) and not (another_day or reading.quote)


def _declines(reading: Reading, state: State) -> bool:
    answers_a_term = state.phase in AFTER_THE_RATE and not reading.shows(
        Sign.SAYS_MORE
    )  # "nahi chahiye"
    return reading.shows(Sign.NOT_INTERESTED) and not reading.quote and not answers_a_term


def _says_yes(reading: Reading, state: State) -> bool:
    # Agreeing to an offer only leads to the read-back, where nothing but a plain yes will do.
    needed = Sign.CONFIRMS if state.phase in READ_BACKS else Sign.AGREES
    vetoed = reading.shows(Sign.TOO_LOW, Sign.BACKS_OUT)
    return state.phase in ON_YES and reading.shows(needed) and not vetoed


def _withdraws(reading: Reading, state: State) -> bool:
    return state.phase in AFTER_THE_RATE and reading.shows(Sign.TOO_LOW, Sign.BACKS_OUT)


def _disputes_the_terms(reading: Reading, state: State) -> bool:
    return state.phase is Phase.READ_TERMS and reading.shows(Sign.NO)


def _says_no(reading: Reading, state: State) -> bool:
    if state.phase is Phase.OPENING:
        return reading.shows(Sign.NO) and not reading.shows(Sign.SAYS_MORE)
    if state.phase is Phase.RATE and not state.standing.moves and reading.shows(Sign.SAYS_MORE):
        return reading.shows(Sign.TOO_LOW)  # a machine's "I did not get that" draws no offer
    firm = reading.shows(Sign.FIRM) and state.phase in (Phase.OFFER, Phase.BEST_RATE)
    return state.phase in ON_NO and (firm or reading.shows(Sign.NO, Sign.TOO_LOW, Sign.BACKS_OUT))


NOTED = Rule("terms_noted", _shows(), _again())
NOT_UNDERSTOOD = Rule("not_understood", _shows(), _miss(lines.NOT_CAUGHT))
DOUBTS = (
    _doubt("range", Doubt.RANGE, lines.ONE_FIGURE),
    _doubt("rival_figure", Doubt.RIVAL, lines.YOUR_OWN_RATE),
    _doubt("unclear_figure", Doubt.UNCLEAR, lines.NOT_CAUGHT),
)
MISSES = (*DOUBTS, NOT_UNDERSTOOD)

EXITS = (
    Rule("do_not_call", _shows(Sign.DO_NOT_CALL), _suppress),
    Rule("call_screener", _shows(Sign.SCREENER), _leave(Outcome.SCREENED)),
    Rule("voicemail", _shows(Sign.VOICEMAIL), _leave(Outcome.VOICEMAIL)),
    Rule("opt_out_confirmed", _confirms_opt_out, _suppress),
    # Before any ending after which Ori might ring them again.
    Rule("maybe_opt_out", _may_opt_out, _check_opt_out),
    Rule("wrong_number", _is_wrong_number, _leave(Outcome.WRONG_NUMBER)),
    Rule("abuse", _shows(Sign.ABUSE), _strike),
    Rule("too_many_turns", lambda r, s: s.turns > MOST_TURNS, _leave(Outcome.NOT_UNDERSTOOD)),
    Rule("nod_over_speech", lambda r, s: r.nods_over_speech, _again()),
    Rule("deferral", _shows(Sign.DEFERS), _part(Outcome.DEFERRED)),
    Rule("callback_time", lambda r, s: s.phase is Phase.CALLBACK, _part(Outcome.CALLBACK)),
    Rule(
        "callback",
        lambda r, s: r.shows(Sign.CALL_LATER) and (r.callback_at or r.quote or s.standing.agreed),
        _part(Outcome.CALLBACK),
    ),
    Rule("no_truck", _has_no_truck, lambda turn, r: has_no_truck(turn)),
    Rule("callback_when", _shows(Sign.CALL_LATER), lambda turn, r: turn.ask(Phase.CALLBACK)),
    Rule("wants_person", _shows(Sign.WANTS_PERSON), _part(Outcome.WANTS_PERSON)),
    Rule("not_interested", _declines, _leave(Outcome.DECLINED)),
    Rule(
        "opt_out_denied",
        lambda r, s: s.phase is Phase.CHECK_OPT_OUT,
        lambda turn, r: turn.ask(turn.state.interrupted),
    ),
)
RULES = (
    Rule("quote", bargaining.is_believed, lambda turn, r: bargaining.bargain(turn, r.quote)),
    Rule(
        "amount_in_passing",
        lambda r, s: r.quote and bargaining.is_credible(r.quote, s),
        bargaining.check_quote,
    ),
    Rule(
        "bare_number",
        lambda r, s: r.quote and bargaining.scaled_up(r.quote, s),
        bargaining.check_scale,
    ),
    Rule("maybe_per_ton", bargaining.as_per_ton, bargaining.check_basis),
    Rule("implausible_quote", lambda r, s: r.quote, bargaining.check_quote),
    Rule("rate_withdrawn", _withdraws, lambda turn, r: bargaining.start_over(turn)),
    *DOUBTS,
    Rule("say_again", _shows(Sign.SAY_AGAIN), _again()),
    Rule("hold_on", _shows(Sign.HOLD_ON), _hold),
    Rule("load_question", _shows(*lines.ANSWERS), _again()),
    Rule("term", lambda r, s: s.phase in QUESTIONS_OF_TERMS, terms.answer),
    Rule(
        "terms_corrected",
        lambda r, s: s.phase is Phase.READ_TERMS and r.has_news,
        lambda turn, r: terms.ask_next(turn),
    ),
    Rule("terms_disputed", _disputes_the_terms, terms.dispute),
    Rule(
        "asks_rate",
        lambda r, s: r.shows(Sign.ASKS_RATE) and s.phase not in READ_BACKS,
        bargaining.name_a_rate,
    ),
    Rule("no", _says_no, lambda turn, r: ON_NO[turn.state.phase](turn)),
    Rule("other_question", _shows(Sign.ASKS_SOMETHING), _again(lines.NOT_KNOWN)),
    Rule("yes", _says_yes, lambda turn, r: ON_YES[turn.state.phase](turn)),
    Rule("attention", lambda r, s: r.shows(Sign.NOD, Sign.YES), _again()),
)
