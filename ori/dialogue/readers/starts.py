"""Which flow an utterance asks for. How sure Ori must be depends on what a mistake would cost."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import ABOUT_A_VISIT, TURNED_AWAY, Cue, Reason, Subject
from ori.dialogue.readers.classifier import Odds
from ori.dialogue.readers.clauses import PLEASANTRIES, Clause
from ori.dialogue.readers.reason import NONE, reason_odds
from ori.dialogue.readers.utterance import Utterance
from ori.dialogue.state import REVIEWING, Phase

SURE = 0.55
SURE_WHEN_ASKED_AGAIN = 0.35
SURE_TO_TURN_AWAY = 0.7
SURE_MIDWAY = 0.8
# Above this, the whole utterance is believed whatever its clauses suggest.
BEYOND_DOUBT = 0.9
# A wrong guess between these costs little, as all of them end in a message.
MESSAGES = (Reason.BILLING, Reason.MESSAGE, Reason.SUPPLIER, Reason.APPLICANT, Reason.COMPLAINT)
# Any longer, and a request for a person also says what it is about.
LONGEST_REQUEST = 12  # words

_NO = re.compile(r"\W*(?:no|nope)\b", re.I)


def read(said: Utterance, clauses: Sequence[Clause]) -> None:
    state = said.state
    says_little = all(each.kind in (*PLEASANTRIES, "detail") for each in clauses)
    is_a_long_opening = state.phase is Phase.OPENING and len(said.text.split()) > 5
    if (says_little and not is_a_long_opening) or state.phase in (Phase.MESSAGE, Phase.SAFETY):
        return
    everything = f"{state.unplaced} {said.text}".strip()
    odds = reason_odds(everything, said.sources.lessons, has_visit=bool(state.visits))
    if odds.sure(SURE) == NONE:
        return
    likeliest = max(Reason, key=odds.__getitem__)
    reason = _told_apart(likeliest, odds[likeliest], clauses, has_visit=bool(state.visits))
    if reason is Reason.MESSAGE and odds[Reason.COMPLAINT] > 0.2:
        reason = Reason.COMPLAINT
    asks_the_price = any(each.kind == Subject.PRICE for each in clauses)
    if reason is Reason.JOB and asks_the_price and odds[Reason.QUOTE] > 0.25:
        reason = Reason.QUOTE
    if not _is_worth_starting(said, clauses, reason, odds):
        return
    is_sure = _is_sure(likeliest, odds, was_asked_again=bool(state.unplaced))
    start = c.Start(reason, reader=Reader.LEARNED, words=said.text, is_sure=is_sure)
    said.reason = reason if is_sure else None
    if said.reason in TURNED_AWAY:
        # "Urgent: press one" is no emergency.
        said.commands = [x for x in said.commands if not isinstance(x, c.Urgent) and x.is_sure]
    said.add(start)
    if reason is Reason.PERSON and odds[Reason.COMPLAINT] > 0.1:
        said.add(replace(start, reason=Reason.COMPLAINT))
    elif reason is Reason.PERSON and len(said.text.split()) > LONGEST_REQUEST:
        said.add(c.Leftover(reader=Reader.LEARNED, words=said.text))


def settle_on_job(said: Utterance) -> None:
    """Asking for work settles a doubt, unless the doubt is that it is past or booked work."""
    if said.reason or not said.state.expects_a_reason:
        return
    rivals = {Reason.COMPLAINT, Reason.QUOTE, Reason.BILLING, Reason.SUPPLIER}
    rivals.update(ABOUT_A_VISIT if said.state.visits else ())
    if not any(isinstance(each, c.Start) and each.reason in rivals for each in said.commands):
        said.add(c.Start(Reason.JOB, reader=Reader.LEARNED, words=said.text))


def _is_sure(reason: Reason, odds: Odds, *, was_asked_again: bool) -> bool:
    if reason in TURNED_AWAY:
        return odds.of(*TURNED_AWAY) >= SURE_TO_TURN_AWAY
    chance = odds.of(*MESSAGES) if reason in MESSAGES else odds[reason]
    return chance >= (SURE_WHEN_ASKED_AGAIN if was_asked_again else SURE)


def _is_worth_starting(
    said: Utterance, clauses: Sequence[Clause], reason: Reason, odds: Odds
) -> bool:
    state = said.state
    if state.phase is Phase.ANYTHING_ELSE and reason is state.reason is not Reason.JOB:
        return not _NO.match(said.text)  # "No, I'll just wait" does not ask after the van again.
    if state.expects_a_reason:
        return True
    # In the middle of a flow, only a plain change of subject counts.
    answers = said.commands or any(each.kind == "detail" for each in clauses)
    is_plain = odds[reason] >= SURE_MIDWAY and len(said.text.split()) > 5 and not answers
    is_other_business = reason in (*MESSAGES, Reason.PERSON) and reason is not Reason.MESSAGE
    return is_plain and is_other_business and state.phase not in REVIEWING


def _told_apart(
    reason: Reason, chance: float, clauses: Sequence[Clause], *, has_visit: bool
) -> Reason:
    """Where two reasons sound alike, the clauses can tell which it is."""
    kinds = {each.kind for each in clauses}
    if reason in (Reason.QUOTE, Reason.QUESTION) and Subject.FEE in kinds:
        return Reason.JOB if "problem" in kinds else Reason.QUESTION
    if reason in ABOUT_A_VISIT and not has_visit:
        asks_for_work = kinds & {Cue.BOOK, "problem"} and not kinds & {"cancel", "check"}
        is_move = reason is Reason.MOVE_VISIT
        if asks_for_work and is_move and ("move" not in kinds or chance < BEYOND_DOUBT):
            return Reason.JOB
    if chance >= BEYOND_DOUBT or reason in (Reason.APPLICANT, *TURNED_AWAY):
        return reason
    if kinds - {Cue.GREETING} == {Subject.OTHER}:
        return Reason.QUESTION
    money = sum(each.odds.of(Subject.PRICE, Subject.FEE, Cue.HAS_QUOTE) for each in clauses)
    return Reason.JOB if reason is Reason.QUOTE and money < 0.05 else reason
