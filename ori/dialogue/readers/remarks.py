"""Clauses that give no value: questions, instructions, and remarks that steer the conversation."""

import re
from collections.abc import Sequence

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import ABOUT_A_VISIT, Cue, Reason, Subject
from ori.dialogue.readers import starts, times, values
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.clauses import SURE_OF_PERSON, Clause
from ori.dialogue.readers.utterance import Utterance, Value
from ori.dialogue.state import ABOUT_ADDRESS, ABOUT_NAME, Goal, Phase

LEARNED = Reader.LEARNED
SURE_TO_START = 0.6
BEYOND_DOUBT = 0.9

STARTS = {
    "person": Reason.PERSON,
    "callback": Reason.MESSAGE,
    "move": Reason.MOVE_VISIT,
    "cancel": Reason.CANCEL_VISIT,
    "check": Reason.CHECK_VISIT,
}
# With any other reason, a question is part of the message.
_MAY_ASK = (None, Reason.JOB, Reason.QUOTE, Reason.QUESTION, Reason.COMPLAINT)
_MAY_NAME_A_TIME = (Cue.BOOK, Cue.SOONEST, Cue.ANOTHER, Cue.ANY_TIME)
_ABOUT_MONEY = (Subject.PRICE, Subject.FEE)
_IS_OPEN = re.compile(r"^.*\b(?:open|closed?|work)\b", re.I)


def holds_no_value(said: Utterance, clause: Clause) -> bool:
    """Such a clause is kept from the parsers, which might find a name in "hang on"."""
    state, kind = said.state, clause.kind
    if kind is None or kind in _MAY_NAME_A_TIME:
        return False
    is_in_doubt, is_short = clause.odds[kind] < BEYOND_DOUBT, len(clause.text.split()) < 4
    if state.phase in ABOUT_NAME and is_in_doubt and is_short:
        return False
    if state.phase in ABOUT_NAME and kind == "person" and values.gives_a_full_name(clause.text):
        return False
    is_a_town = kind == Subject.AREA and is_short and not clause.is_question
    if state.phase in ABOUT_ADDRESS and (is_a_town or values.address(clause.text, state)):
        return False
    is_a_statement = clause.subject and not clause.is_question
    if is_a_statement and said.reason is Reason.JOB and clause.odds["problem"] > 0.05:
        return False
    if kind == Subject.OTHER:
        is_the_job = said.reason is Reason.JOB and clause.odds["problem"] > 0.15
        return not (is_the_job or (is_in_doubt and times.is_about_a_time(clause.text, said)))
    if kind in (*_ABOUT_MONEY, Cue.HAS_QUOTE) and said.reason is Reason.QUOTE:
        return False  # It also says what the job is.
    if kind == Cue.GREETING:
        if state.phase is Phase.TIME and times.is_about_a_time(clause.text, said):
            return False  # "Fri morning"
        return len(clause.text.split()) < 3 or clause.is_question
    return kind in (*Subject, *Cue, "instruction", "person")


def read(said: Utterance, clauses: Sequence[Clause]) -> None:
    instructs = said.reason in (None, Reason.JOB) and any(_instructs(said, x) for x in clauses)
    for clause in clauses:
        # "The bell is broken, so knock" is all one instruction.
        explains = clause.kind in (None, "problem") and not clause.is_question
        if instructs and (explains or _instructs(said, clause)):
            said.add(c.Instruct(reader=LEARNED, words=clause.text))
        else:
            _read_clause(said, clause)
    if said.reason is Reason.QUOTE and not said.has(c.Ask):
        _ask(said, Subject.PRICE, said.text)
    elif said.reason is Reason.QUESTION and not said.has(c.Ask):
        odds = classify(Topic.REMARK, said.text, said.sources.lessons)
        subject = max(Subject, key=odds.__getitem__)
        _ask(said, subject if odds[subject] >= 0.4 else Subject.OTHER, said.text)


def _instructs(said: Utterance, clause: Clause) -> bool:
    """Beside an answer, a sentence on whom to ring or how to get in is worth passing on."""
    comes_with_an_answer = said.state.goal is Goal.BOOK and said.has(Value | c.Yes | c.No)
    chance = clause.odds.of("instruction", Cue.THIS_NUMBER, Cue.OTHER_NUMBER, "callback")
    may_be_one = clause.kind is None and len(clause.text.split()) > 4 and chance > 0.4
    # "Yes, but ring my tenant on..." has agreed to their own number, and gives a second.
    if said.state.phase is Phase.CALLER_ID and said.has(c.Yes) and said.has(c.SetPhone):
        return clause.kind in (None, "detail", "instruction") and len(clause.text.split()) > 4
    return clause.kind == "instruction" or (comes_with_an_answer and may_be_one)


def _read_clause(said: Utterance, clause: Clause) -> None:
    kind, words, reason = clause.kind, clause.text, said.reason
    may_ask = reason in _MAY_ASK or (reason in ABOUT_A_VISIT and kind in _ABOUT_MONEY)
    if clause.subject and may_ask and said.state.phase is not Phase.MESSAGE:
        is_the_quote = reason is Reason.QUOTE and kind == Subject.PRICE
        _ask(said, clause.subject, said.text if is_the_quote else words)
    elif kind == "callback" and said.state.phase is Phase.CALLER_ID:
        said.add(c.Instruct(reader=LEARNED, words=words))  # "Ring me after five" is no message.
    elif kind in STARTS and _may_start(STARTS[kind], clause, reason):
        said.add(c.Start(STARTS[kind], reader=LEARNED, words=words))
    elif kind in tuple(Cue):
        said.add(c.Remark(Cue(kind), reader=LEARNED, words=words))
        if kind in (Cue.BOOK, Cue.ANOTHER):
            starts.settle_on_job(said)
    elif kind is None and clause.is_question and not (reason or said.has(Value)):
        _ask(said, Subject.OTHER, words)
    elif not _is_spent(said, clause):
        said.add(c.Leftover(reader=LEARNED, words=words))


def _is_spent(said: Utterance, clause: Clause) -> bool:
    """Whether it is only the words around an answer that has been taken."""
    if clause.kind in ("yes", "no"):
        return said.has(c.Yes | c.No)
    return clause.kind == "detail" and said.has(Value) and len(clause.text.split()) < 4


def _may_start(wanted: Reason, clause: Clause, reason: Reason | None) -> bool:
    """The whole utterance outranks one clause of it, but most people may ask for a person."""
    chance = clause.odds[clause.odds.best]
    if wanted is Reason.PERSON and reason not in (Reason.MESSAGE, Reason.JOB):
        is_a_stranger = reason in (Reason.SUPPLIER, Reason.APPLICANT)
        return chance >= (BEYOND_DOUBT if is_a_stranger else SURE_OF_PERSON)
    return reason is wanted or (reason is None and chance >= SURE_TO_START)


def _ask(said: Utterance, subject: Subject, words: str) -> None:
    said.add(c.Ask(subject, reader=LEARNED, words=words))
    if subject is Subject.HOURS:
        said.add(*times.mentioned(_IS_OPEN.sub("", words), said.now))
