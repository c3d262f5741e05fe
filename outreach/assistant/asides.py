"""Answers to questions: from the business's record, then its own documents, or "I don't know"."""

import re

from ori.language.intents import Intent
from outreach.assistant import lines
from outreach.assistant.reading import Reading, intents_in
from outreach.assistant.state import Asking, Facts, Goal, State
from outreach.assistant.turn import Turn

TOPICS = {Intent.PRICE, Intent.HOURS, Intent.SERVICES, Intent.AREA, Intent.DURATION, Intent.ROBOT}
# An FAQ's own question, where it is quoted along with the answer.
_LEADING_QUESTION = re.compile(r"^[^.?!]*\?\s+")
_ABOUT_PRICE = re.compile(r"[$€£₹]|\b(?:free|cost|fee|pric|charg|quote|estimat|rate|dollar)", re.I)


def to_look_up(reading: Reading, state: State) -> list[str]:
    """Their questions. Outside a booking, "pricing please" is one too."""
    if reading.questions or reading.to_book or state.goal is not Goal.CHAT:
        return reading.questions
    is_something_else = (
        reading.small_talk
        or reading.has_values
        or reading.declines
        or reading.intents - {Intent.BOOK}
        or (reading.job and state.asking is Asking.NOTHING and "about" not in reading.text)
        or (
            len(reading.text.split()) < 4
            and (reading.consent or state.asking is not Asking.NOTHING)
        )
    )
    return [reading.text] if reading.intents & TOPICS or not is_something_else else []


def answer(turn: Turn, reading: Reading, answers: dict[str, str]) -> list[str]:
    """Answers what it can, and returns the questions that it could not."""
    unknown = []
    for question, quoted in answers.items():
        if Intent.PRICE in intents_in(question) and not _ABOUT_PRICE.search(quoted):
            quoted = ""
        reply = _from_record(question, turn.facts, has_quote=bool(quoted))
        reply = reply or _LEADING_QUESTION.sub("", quoted)
        if reading.asks_for_link:
            reply = lines.NO_LINK
        if not (reply or reading.questions or reading.intents & TOPICS):
            continue  # It was only a statement after all.
        if reply != lines.ROBOT:
            turn.note(f'Asked: "{question[:120]}"')
        if not reply:
            unknown.append(question)
        elif reply not in turn.words:
            turn.words.append(reply)
    if unknown:
        turn.say(lines.DO_NOT_KNOW if len(answers) == len(unknown) else lines.NOT_THE_REST)
    return unknown


def _from_record(question: str, facts: Facts, *, has_quote: bool) -> str:
    business, intents = facts.business, intents_in(question)
    if Intent.ROBOT in intents:
        return lines.ROBOT
    if Intent.WHY in intents:
        return lines.WHY
    if Intent.HOURS in intents and business.shifts:
        return lines.HOURS.format(hours=business.say_hours())
    if Intent.SERVICES in intents and business.services:
        return lines.SERVICES.format(services=business.say_services())
    if has_quote:
        return ""
    if Intent.AREA in intents and business.towns:
        return lines.AREA.format(area=business.say_area())
    if Intent.DURATION in intents and {facts.noun, "appointment"} & {*question.strip("?").split()}:
        return lines.DURATION.format(minutes=business.job_minutes, noun=facts.noun)
    return ""
