"""One utterance through every reader. What one leaves goes to the next, and then to the notes."""

import logging
import re
from dataclasses import replace
from datetime import datetime

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.events import Keyed, Said
from ori.dialogue.meanings import Language, Reason, Subject
from ori.dialogue.readers import (
    chat,
    jobs,
    parties,
    questions,
    remarks,
    starts,
    terms,
    times,
    values,
    yes_no,
)
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.clauses import without
from ori.dialogue.readers.consent import hear_consent, is_backchannel
from ori.dialogue.readers.pieces import read_piece
from ori.dialogue.readers.urgency import Concern, hear_concern, plain_hazard
from ori.dialogue.readers.utterance import Sources, Utterance, Value
from ori.dialogue.state import ABOUT_A_PIECE, ABOUT_NAME, REVIEWING, Phase, State
from ori.language.spelling import without_letter_words

__all__ = ["Sources", "read", "read_keys"]

log = logging.getLogger(__name__)

SURE_OF_LANGUAGE = 0.85

_LETTERS = re.compile(r"(?<![\w'])(?:[a-z][ .,-]+){2,}[a-z](?![\w'])", re.I)


def read(said: Said, state: State, now: datetime, sources: Sources) -> Said:
    """`said`, with its commands. If a reader fails, a danger is still heard and the words kept."""
    text = said.text.replace("’", "'")
    utterance = Utterance(text, state, now.astimezone(state.business.zone), sources)
    try:
        run_readers(utterance)
    except Exception:
        log.exception("A reader failed")
        alarms = [each for each in utterance.commands if isinstance(each, c.Danger | c.Urgent)]
        if not alarms and (hazard := plain_hazard(text)):
            alarms = [c.Danger(hazard, reader=Reader.PARSER, words=text)]
        utterance.commands = [*alarms, c.Leftover(reader=Reader.PARSER, words=text)]
    commands = tuple(utterance.commands)
    return replace(said, commands=commands, shown_to_model=utterance.shown_to_model)


def read_keys(keyed: Keyed, state: State, now: datetime) -> Keyed:
    if keyed.digits == "0":
        return Keyed("0", (c.Start(Reason.PERSON, reader=Reader.PARSER, words="0"),))
    return Keyed(keyed.digits, read(Said(keyed.digits), state, now, Sources()).commands)


def run_readers(said: Utterance) -> None:
    state = said.state
    if state.line.is_spoken:
        said.text = values.as_spoken(said.text)
    if state.expects_a_time:
        said.text = times.with_windows_as_starts(said.text, state.business)
    piece = read_piece(said.text, state)
    _read_concern(said, _LETTERS.sub("", _besides_letters(said.text) if piece else said.text))
    terms.read_urgent_phrase(said)
    if _answers_the_terms(said):
        pass
    elif piece:
        said.add(c.SetPiece(piece, reader=Reader.PARSER, words=said.text))
        _drop_idle_doubt(said)
    elif not is_backchannel(said.text) or hear_consent(said.text):
        _read_words(said)
        _drop_idle_doubt(said)
        if not said.commands:
            said.add(c.Leftover(reader=Reader.PARSER, words=said.text))
    else:
        yes_no.read_murmur(said)
    if said.sources.chat and _needs_help(said):
        said.shown_to_model = True
        said.add(*chat.read(said.text, state, said.now, said.sources.chat))


def _answers_the_terms(said: Utterance) -> bool:
    if said.state.phase is Phase.FEE:
        return terms.read_fee(said)
    if said.state.phase is Phase.CAN_WAIT:
        return terms.read_waiting(said)
    if said.state.phase is Phase.WHICH_SERVICE:
        return terms.read_service(said)
    return said.state.phase is Phase.OWN_QUESTION and terms.read_reply(said)


def _besides_letters(text: str) -> str:
    """ "F for fire" spells a name, and a misheard spelling is a list of any words at all."""
    *earlier, last = re.split(r"(?<=[,.]) ", without_letter_words(text))
    if len(earlier) < 3 or plain_hazard(text):
        return " ".join([*earlier, last])
    return " ".join([*(each for each in earlier if len(each.split()) > 3), last])


def _read_words(said: Utterance) -> None:
    state = said.state
    rest = parties.read_door(said, said.text)
    rest = jobs.read_second(said, _parse(said, rest, values.email, values.phone))
    clauses = said.clauses_in(rest)
    starts.read(said, clauses)
    asides = [each for each in clauses if remarks.holds_no_value(said, each)]
    rest = without(rest, asides)
    if state.phase in ABOUT_NAME or (state.details.name and state.phase not in ABOUT_A_PIECE):
        rest = _parse(said, rest, values.name, values.address)
    elif state.phase not in ABOUT_A_PIECE:
        rest = _parse(said, rest, values.address, values.name)
    _reconsider_concern(said, ", ".join([rest, *(each.text for each in asides)]))
    others = said.clauses_in(rest)
    placed = [*times.read(said, rest, others), *jobs.read(said, rest, others)]
    if not said.has(c.Yes):
        yes_no.read(said, clauses)
    remarks.read(said, [*asides, *(each for each in others if each not in placed)])
    questions.read(said, clauses)
    parties.read_transfer(said, clauses)
    if state.phase in REVIEWING:
        yes_no.read_dispute(said)
    _read_language(said)


def _parse(said: Utterance, text: str, *parsers: values.Parser) -> str:
    for parser in parsers:
        if found := parser(text, said.state):
            command, text = found
            said.add(command)
    return text


def _read_concern(said: Utterance, text: str) -> None:
    concern = hear_concern(text, said.sources.lessons)
    # Answers to "Is it gas or electric?" and the like are full of alarming words.
    is_prompted = said.state.phase is Phase.OWN_QUESTION
    if concern.hazard:
        is_sure = concern.is_sure and (not is_prompted or bool(plain_hazard(text)))
        said.add(c.Danger(concern.hazard, reader=Reader.LEARNED, words=text, is_sure=is_sure))
    if concern.trouble and not said.state.business.books_calls:
        is_sure = not (concern.may_wait or is_prompted)
        said.add(c.Urgent(concern.trouble, reader=Reader.LEARNED, words=text, is_sure=is_sure))


def _reconsider_concern(said: Utterance, rest: str) -> None:
    """If it all lay in a name or an address, as with Ms Flood, it is at most worth a question."""
    if not (said.has(c.Danger | c.Urgent) and said.has(c.SetName | c.SetAddress)):
        return
    if plain_hazard(said.text) or hear_concern(rest, said.sources.lessons) != Concern():
        return
    dangers = [x for x in said.commands if isinstance(x, c.Danger) and x.is_sure]
    said.commands = [x for x in said.commands if not isinstance(x, c.Danger | c.Urgent)]
    said.add(*(replace(each, is_sure=False) for each in dangers))


def _drop_idle_doubt(said: Utterance) -> None:
    """A name, a time or a usual question that only resembles a danger is none."""
    asks = any(isinstance(x, c.Ask) and x.subject is Subject.OTHER for x in said.commands)
    tells = said.has(c.SetJob | c.AddJob | c.Leftover | c.Instruct | c.Start | c.Speaks)
    has_other_commands = not all(isinstance(x, c.Danger | c.Urgent) for x in said.commands)
    if has_other_commands and not (asks or tells or plain_hazard(said.text)):
        said.commands = [x for x in said.commands if x.is_sure or not isinstance(x, c.Danger)]


def _read_language(said: Utterance) -> None:
    """One foreign word is a courtesy, and a few in the middle of a call may be a name."""
    is_opening = said.state.phase in (Phase.OPENING, Phase.REASON, Phase.JOB)
    length = len(said.text.split())
    if (is_opening and length > 1) or (length > 3 and not said.has(Value)):
        label = classify(Topic.LANGUAGE, said.text).sure(SURE_OF_LANGUAGE)
        if label in tuple(Language):
            said.add(c.Speaks(Language(label), reader=Reader.LEARNED, words=said.text))


def _needs_help(said: Utterance) -> bool:
    is_unplaced = (isinstance(each, c.Leftover) or not each.is_sure for each in said.commands)
    return bool(said.commands) and all(is_unplaced) and said.state.phase is not Phase.MESSAGE
