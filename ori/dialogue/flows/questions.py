"""Answers to what someone asks along the way: from the business's record, or its documents."""

from ori.booking.offers import on_day
from ori.dialogue import lines
from ori.dialogue.commands import Ask
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Reason, Subject, Trouble
from ori.dialogue.state import State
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
        if reply := known_answer(turn, question, heard):
            turn.quote(reply)
        elif not (heard.wants(Reason.QUOTE) and question.subject is Subject.PRICE):
            about_money = question.subject in (Subject.PRICE, Subject.FEE)
            turn.say(lines.NO_PRICES if about_money else lines.DO_NOT_KNOW)
            turn.promise(f'Asked: "{question.words}"')
    return bool(heard.questions)


def known_answer(turn: Turn, question: Ask, heard: Understood) -> str:
    business = turn.state.business
    match question.subject:
        case Subject.AREA if question.answer:
            return lines.COVERED.format(town=question.answer)
        case _ if question.answer:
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
            return turn.worded(lines.DURATION, minutes=say_number(business.job_minutes))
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
