"""A question, with what the business's record or its documents say to it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ori.dialogue import commands as c
from ori.dialogue import lines
from ori.dialogue.commands import Reader
from ori.dialogue.findings import Certainty, Found
from ori.dialogue.meanings import ABOUT_A_VISIT, Cue, Reason, Subject
from ori.dialogue.readers import values
from ori.dialogue.readers.clauses import Clause
from ori.dialogue.readers.utterance import Utterance
from ori.dialogue.state import Phase
from ori.dialogue.wording import MONEY

_ABOUT_MONEY = (Subject.PRICE, Subject.FEE)
_IT = re.compile(r"\b(?:it|that|they|those)\b", re.I)
_A_LENGTH_OF_TIME = re.compile(r"\b(?:minute|hour|day|week|month|year)s?\b", re.I)
_ONLY_ASKING = (Reason.BILLING, Reason.QUOTE, Reason.APPLICANT, Reason.WRONG_NUMBER)
_ABOUT_ORI = (Subject.ROBOT, Subject.WHY, Subject.SHUT_OFF, Subject.TEXT_ELSEWHERE)


def read(said: Utterance, clauses: Sequence[Clause]) -> None:
    asks = [each for each in said.commands if isinstance(each, c.Ask)]
    # "My tap drips. How much is a new one?" cannot be answered from its second half.
    stands_alone = len(asks) > 1 or said.has(c.SetName | c.SetPhone | c.SetAddress | c.SetEmail)
    is_one = len(asks) == 2 and asks[0].subject in (Subject.OTHER, Subject.SERVICES)
    if is_one and asks[1].subject is Subject.PRICE and _IT.search(asks[1].words):
        said.commands.remove(asks.pop(0))  # "Do you have a plan, and how much is it?"
        stands_alone = False
    for ask in asks:
        is_for_documents = ask.subject in (*_ABOUT_MONEY, Subject.OTHER)
        words = said.text if is_for_documents and not stands_alone else ask.words
        said.commands[said.commands.index(ask)] = _answered(said, ask.subject, words)
    if not asks and _may_be_a_question(said, clauses):
        found = said.look_up(said.text)
        has_no_reason = all(x.reason is Reason.QUESTION for x in _starts(said))
        if found.is_sure or (found.certainty is Certainty.NEAR and has_no_reason):
            said.commands = [each for each in said.commands if not isinstance(each, c.Leftover)]
            said.add(_answered(said, Subject.OTHER, said.text))
    _settle_reason(said)


def _may_be_a_question(said: Utterance, clauses: Sequence[Clause]) -> bool:
    """Asking how to pay, or what happens on cancelling, sounds like a bill or a cancellation."""
    if not said.state.expects_a_reason or said.has(c.Danger | c.SetTime | c.Choose):
        return False
    asks = any(each.is_question and each.kind not in tuple(Cue) for each in clauses)
    unbooked = () if said.state.visits else ABOUT_A_VISIT
    return asks and said.reason in (None, Reason.JOB, *_ONLY_ASKING, *unbooked)


def _starts(said: Utterance) -> list[c.Start]:
    return [each for each in said.commands if isinstance(each, c.Start)]


def _settle_reason(said: Utterance) -> None:
    """Someone whom the documents have answered needs nobody in the office."""
    asks = [each for each in said.commands if isinstance(each, c.Ask)]
    is_answered = asks and all(x.answer and x.certainty is not Certainty.NEAR for x in asks)
    if not is_answered or (said.reason is Reason.QUOTE and said.state.business.books_calls):
        return
    for start in _starts(said):
        if start.reason in _ONLY_ASKING or not start.is_sure:
            settled = replace(start, reason=Reason.QUESTION, is_sure=True)
            said.commands[said.commands.index(start)] = settled


def _answered(said: Utterance, subject: Subject, words: str) -> c.Ask:
    found = _found(said, subject, words)
    return c.Ask(
        subject, found.text, found.certainty, found.item, reader=Reader.LEARNED, words=words
    )


def _found(said: Utterance, subject: Subject, words: str) -> Found:
    business = said.state.business
    if subject is Subject.AREA and business.towns:
        return Found(values.town_named(words, business.towns))
    if subject in _ABOUT_ORI or (subject is Subject.HOURS and business.shifts):
        return Found()
    found = said.look_up(words)
    is_near = found.certainty is Certainty.NEAR
    has_the_fee = found.is_sure and business.call_out_fee in found.text
    is_news = business.call_out_fee and said.state.phase is not Phase.FEE
    if subject is Subject.FEE and is_news and not has_the_fee:
        return Found(lines.FEE.format(fee=business.call_out_fee))
    if subject in _ABOUT_MONEY and is_near and not MONEY.search(found.text):
        return Found()
    if subject is Subject.DURATION and not found.is_sure:
        return found if is_near and _A_LENGTH_OF_TIME.search(found.text) else Found()
    is_on_record = subject is Subject.SERVICES and business.services
    return Found() if is_on_record and not found.is_sure else found
