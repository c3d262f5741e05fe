"""Answers to what a caller asks along the way, from the business's own record."""

from calls.reception import lines
from calls.reception.reading import Reading
from calls.reception.turn import Turn
from ori.booking.offers import on_day
from ori.language.addresses import match_town
from ori.language.intents import Intent, find_question
from ori.language.spoken import say_digits_as_words, say_number

MOST_NOTES = 6


def answer(turn: Turn, reading: Reading) -> bool:
    """True if the caller asked something and has been given a reply."""
    if reading.answer:
        turn.say(say_digits_as_words(reading.answer))
        return True
    facts = _facts(turn, reading)
    replies = [reply for intent, reply in facts.items() if intent in reading.intents]
    town = reading.address.town if reading.address else ""
    if town and town in find_question(reading.text) and match_town(town, turn.state.business.towns):
        replies.append(lines.COVERED.format(town=town))
    if reading.question and not replies:
        replies.append(lines.DO_NOT_KNOW)
    if lines.DO_NOT_KNOW in replies or lines.NO_PRICES in replies:
        note(turn, f'Asked: "{reading.question or reading.text}"')
    for reply in replies:
        turn.say(reply)
    return bool(replies)


def note(turn: Turn, text: str) -> None:
    notes = turn.state.notes
    if text not in notes:
        notes[:] = [*notes, text][-MOST_NOTES:]


def _facts(turn: Turn, reading: Reading) -> dict[Intent, str]:
    business = turn.state.business
    hours = lines.HOURS.format(hours=business.say_hours())
    if (day := reading.mentioned.date) and not business.shifts_on(day):
        hours = f"{lines.CLOSED.format(day=on_day(day, turn.today))} {hours}"
    area = lines.AREA.format(area=business.say_area())
    services = lines.SERVICES.format(services=business.say_services())
    return {
        Intent.ROBOT: lines.ROBOT,
        Intent.WHY: lines.WHY,
        Intent.HOURS: hours if business.shifts else lines.DO_NOT_KNOW,
        Intent.AREA: area if business.towns else lines.DO_NOT_KNOW,
        Intent.SERVICES: services if business.services else lines.DO_NOT_KNOW,
        Intent.DURATION: lines.DURATION.format(minutes=say_number(business.job_minutes)),
        Intent.PRICE: lines.NO_PRICES,
        Intent.TEXT_ELSEWHERE: lines.TEXTS_CALLER_ONLY,
    }
