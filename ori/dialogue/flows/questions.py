"""Answers to what someone asks along the way: from the business's record, or its documents."""

from dataclasses import replace

from ori.booking.business import Booking
from ori.booking.offers import on_day
from ori.dialogue import lines
from ori.dialogue.commands import Ask, Reader
from ori.dialogue.effects import Unanswered
from ori.dialogue.findings import Certainty
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Reason, Subject, Trouble
from ori.dialogue.state import Goal, State
from ori.dialogue.trust import Understood
from ori.language.spoken import say_number
from ori.language.words import spaced

_SHUT_OFF_BY_WORD = {
    "water": lines.SHUT_OFF_WATER,
    "gas": lines.SHUT_OFF_GAS,
    "power": lines.SHUT_OFF_POWER,
    "electricity": lines.SHUT_OFF_POWER,
}
_SHUT_OFF_BY_TRADE = {
    "electrical": lines.SHUT_OFF_POWER,
    "gas_fitting": lines.SHUT_OFF_GAS,
    "heating": lines.SHUT_OFF_HEATING,
}


def answer(turn: Turn, heard: Understood) -> bool:
    """True if they asked something and have been given a reply."""
    for question in heard.questions:
        if question.certainty is Certainty.TO_CHECK and _can_check(turn, heard):
            turn.state.to_check = question.words, question.answer
        elif reply := known_answer(turn, question, heard):
            if question.certainty is Certainty.NEAR:
                turn.say(lines.NOT_CERTAIN)
                turn.promise(f'Asked: "{question.words}"')
                turn.effects.append(Unanswered(question.words))
            elif question.subject is Subject.PRICE:
                turn.state.priced = question.words
            turn.quote(reply)
        else:
            _pass_on(turn, question, heard)
    return bool(heard.questions)


def _can_check(turn: Turn, heard: Understood) -> bool:
    """Only when nothing else that they said needs a reply first."""
    is_alarming = heard.trouble or heard.suspected or heard.language
    has_more = heard.yes or heard.no or heard.when or heard.picked or heard.piece
    is_only_asking = {*heard.reasons} <= {Reason.QUESTION, Reason.JOB} and not (
        is_alarming or has_more
    )
    return is_only_asking and not turn.state.to_check


def check_item(turn: Turn, heard: Understood) -> None:
    item = next(x.item for x in heard.questions if x.certainty is Certainty.TO_CHECK)
    turn.state.put_to_caller, turn.state.held_reasons = "", heard.reasons
    turn.say(lines.DO_YOU_MEAN, item=turn.wording.prose(item))
    turn.speak()


def take_check(turn: Turn, heard: Understood) -> None:
    """After "Do you mean...?" a yes or a no answers that, and nothing that was asked before it."""
    state = turn.state
    if state.to_check is None:
        return
    (words, price), state.to_check = state.to_check, None
    heard.reasons += [each for each in state.held_reasons if each is Reason.JOB]
    state.held_reasons = []
    asked = Ask(Subject.PRICE, reader=Reader.PARSER, words=words)
    if heard.yes and not heard.no:
        heard.questions = [replace(asked, answer=price)]
    elif not heard.questions:
        heard.questions = [replace(asked, certainty=Certainty.UNLISTED)]
        if state.goal is Goal.LISTEN and not heard.reasons:
            heard.reasons.append(Reason.QUOTE)
            heard.text = f"{words} {heard.text}"
    heard.yes = heard.no = heard.consents = heard.is_empty = False
    heard.disputed = None


def _pass_on(turn: Turn, question: Ask, heard: Understood) -> None:
    turn.effects.append(Unanswered(question.words))
    is_a_lead = heard.wants(Reason.QUOTE) and question.subject is Subject.PRICE
    if is_a_lead and turn.state.business.booking_of(turn.state.details.job) is not Booking.BOOK:
        return  # The service's own way of booking is the answer.
    about_money = question.subject in (Subject.PRICE, Subject.FEE)
    if about_money and question.certainty is not Certainty.SURE:
        turn.say(lines.NOT_LISTED_FOR_A_LEAD if is_a_lead else lines.NOT_LISTED)
    elif not is_a_lead:
        turn.say(lines.NO_PRICES if about_money else lines.DO_NOT_KNOW)
    if not is_a_lead:
        turn.promise(f'Asked: "{question.words}"')


def known_answer(turn: Turn, question: Ask, heard: Understood) -> str:
    business = turn.state.business
    match question.subject:
        case Subject.AREA if question.answer and business.towns:
            return lines.COVERED.format(town=question.answer)
        case _ if question.answer and question.certainty is not Certainty.TO_CHECK:
            return turn.wording.prose(question.answer)
        case Subject.AREA if business.towns:
            return lines.AREA.format(area=business.say_area())
        case Subject.HOURS if business.shifts:
            hours = lines.HOURS.format(hours=business.say_hours())
            if (day := heard.mentioned.date) and not business.shifts_on(day):
                return f"{lines.CLOSED.format(day=on_day(day, turn.today))} {hours}"
            return hours
        case Subject.SERVICES if business.services:
            return lines.SERVICES.format(services=business.say_services())
        case Subject.DURATION:
            minutes = business.work_for(turn.state.details.job).minutes
            return turn.worded(lines.DURATION, minutes=say_number(minutes))
        case Subject.SHUT_OFF if business.makes_visits:
            return turn.worded(_how_to_shut_off(question.words, turn.state))
        case Subject.ROBOT:
            return lines.ROBOT
        case Subject.WHY:
            return lines.WHY
        case Subject.TEXT_ELSEWHERE:
            return turn.worded(lines.TEXTS_CALLER_ONLY)
    return ""


def _how_to_shut_off(question: str, state: State) -> str:
    """What they name, or else what "it" must be."""
    for word in spaced(question).split():
        if word in _SHUT_OFF_BY_WORD:
            return _SHUT_OFF_BY_WORD[word]
    job = state.details.job
    trade = job.trade if job and state.trouble is not Trouble.FLOOD else ""
    return _SHUT_OFF_BY_TRADE.get(trade, lines.SHUT_OFF_WATER)
