"""Whom a call is for and whom it asks for: someone at the door, or someone at the business."""

import re
from collections.abc import Sequence

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import Reason
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.clauses import Clause
from ori.dialogue.readers.services import stems
from ori.dialogue.readers.utterance import Utterance
from ori.dialogue.state import ABOUT_A_PIECE, Goal, Phase
from ori.language import lexicon
from ori.language.names.parsing import find_name
from ori.language.phones import find_phone

SURE = 0.7
LONGEST_BARE_NAME = 4  # words

_THEIRS = r"(?:his|her|their|\w+'s)"
_SOMEONE = r"(?:him|her|them|(?:my|our|the) \w+|(?-i:[A-Z][a-z]+))"
_BEFORE_THEIR_NUMBER = re.compile(
    rf"\b(?:{_THEIRS} (?:\w+ )?(?:number|cell|phone|mobile)(?: is|'s)?|s?he's (?:at|on)"
    rf"|(?:call|ring|text|phone|reach) {_SOMEONE}(?: \w+)? (?:on|at))\W+(?=\W?\w)",
    re.I,
)
_THEIR_NAME = re.compile(
    rf"\b(?:{_THEIRS} name(?: is|'s)|s?he(?:'s| is)|ask for"
    r"|(?:my|our|the) (?!name)[\w-]+,?(?: is)?|for)"
    r" (?-i:((?:Mrs?\.? |Ms\.? )?[A-Z][\w'-]+(?: [A-Z][\w'-]+)?))",
    re.I,
)
_OWN_NAME = r"(?:this is|it's|i'm|i am|name is|name's) "


def read_door(said: Utterance, text: str) -> str:
    """Takes out the other person's name and number, which would pass for the caller's own."""
    state = said.state
    is_booking = state.goal in (Goal.LISTEN, Goal.BOOK) and state.phase not in ABOUT_A_PIECE
    if not (is_booking and state.business.makes_visits):
        return text
    is_asked = state.phase is Phase.AT_THE_DOOR
    is_news = not state.is_for_another and any(map(_is_for_another, said.clauses_in(text)))
    if not (state.is_for_another or is_news):
        return text
    rest, name, number = text, "", ""
    before = _BEFORE_THEIR_NUMBER.search(rest)
    start, end = before.span() if before else (0, 0)
    mention = find_phone(rest[end:], state.business.region) if before or is_asked else None
    if mention and mention.number:
        rest, number = f"{rest[:start]} {mention.rest}", mention.number
    named = next((x for x in _THEIR_NAME.finditer(rest) if _is_a_person(x[1], said)), None)
    if named:
        rest, name = rest[: named.start(1)].removesuffix("name is ") + rest[named.end() :], named[1]
    elif is_asked and not state.details.site_name and (found := find_name(rest, asked=True)):
        rest, name = found.rest, found.name
    if is_news or name or number:
        said.add(c.ForAnother(name, number, reader=Reader.LEARNED, words=text))
    return rest


def read_transfer(said: Utterance, clauses: Sequence[Clause]) -> None:
    """A name counts where a person is asked for, and not in "Mike came last week"."""
    reasons = {each.reason for each in said.commands if isinstance(each, c.Start) and each.is_sure}
    is_bare = said.state.expects_a_reason and len(said.text.split()) <= LONGEST_BARE_NAME
    for name in said.state.business.transfers:
        words = re.sub(rf"(?i){_OWN_NAME}{re.escape(name)}\b", "", said.text)
        is_named = stems(name) in stems(words)
        asks = Reason.PERSON in reasons or any(_asks_for(each, name) for each in clauses)
        is_their_desk = any(stems(x) in stems(name) for x in reasons - {Reason.JOB, Reason.PERSON})
        if (is_named and (asks or is_bare)) or is_their_desk:
            said.commands = [x for x in said.commands if x.is_sure or not isinstance(x, c.Start)]
            said.commands = [x for x in said.commands if not isinstance(x, c.Ask) or x.answer]
            said.add(c.AskFor(name, reader=Reader.PARSER, words=said.text))
            return


def _asks_for(clause: Clause, name: str) -> bool:
    """The reader knows how a person is asked for, though not this person."""
    anyone = re.sub(rf"(?i)\b{re.escape(name)}\b", "the manager", clause.text)
    return anyone != clause.text and classify(Topic.REMARK, anyone)["person"] >= 0.5


def _is_for_another(clause: Clause) -> bool:
    return len(clause.text.split()) > 2 and classify(Topic.PARTY, clause.text)["another"] >= SURE


def _is_a_person(words: str, said: Utterance) -> bool:
    first = words.split()[0].rstrip(".")
    is_a_place = words in said.state.business.towns
    return (first in ("Mr", "Mrs", "Ms") or lexicon.is_given_name(first)) and not is_a_place
