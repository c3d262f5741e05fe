"""What a model is shown. No figure of the ladder, and no amount from the call, is in it."""

import re

from calls.negotiation.effects import Reword
from calls.negotiation.lines import Question
from calls.negotiation.state import State
from ori.language.hinglish.numerals import resembles_a_number
from ori.language.hinglish.words import Word, normalise

MASK = "[amount]"
SYSTEM = (
    "You word one line for {business}, which is phoning an Indian transporter about a load. "
    "Write one or two short, polite sentences of everyday Hindi in Devanagari, ending in one "
    "question. Write no number or amount. Promise nothing. Reply with the line alone.\n"
    "Load: {load.goods}, {load.tonnes:g} tonnes, {load.origin} to {load.destination}, "
    "by {load.truck}, loading on {load.loading_on:%d %B}."
)


def request_wording(state: State, question: Question) -> Reword:
    talk = [
        f"{speaker}: {words}"
        for each in state.exchanges
        for speaker, words in (("Transporter", each.transporter), ("You", each.ori))
        if words
    ]
    brief = f"{question.brief} For example: {question.wordings[0]}"
    system = SYSTEM.format(business=state.assignment.business, load=state.assignment.load)
    return Reword(system, "\n".join([*talk, brief]))


def masked(text: str) -> str:
    words = " ".join(MASK if is_numeric(word) else word.written for word in normalise(text))
    return re.sub(rf"({re.escape(MASK)} ?)+", f"{MASK} ", words).strip()


def is_numeric(word: Word) -> bool:
    return word.meaning in ("#", "code") or (
        word.meaning == "_" and resembles_a_number(word.written)
    )
