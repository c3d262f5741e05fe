"""Yes or no. A yes that code finds can commit a booking; the learned reader's answers less."""

import re
from collections.abc import Sequence

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import Cue
from ori.dialogue.readers import values
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.clauses import Clause
from ori.dialogue.readers.consent import Consent, hear_consent, without_values
from ori.dialogue.readers.utterance import Utterance, Value
from ori.dialogue.state import SMALL_QUESTIONS, Goal, Phase
from ori.language.words import spaced, vocabulary

_FILLERS = vocabulary("oh uh um er ah well hmm , . !")
_YES = vocabulary("yes yeah yep yup ya yah aye sure correct")
_NO = vocabulary("no nope nah not none neither nothing")
_HEDGES = vocabulary(
    """but if or maybe instead though unless except think guess suppose wait actually only
    provided long probably might wrong rather keep leave ?"""
)
_MURMURED_YES = re.compile(r"\b(?:uh[ -]?huh|m+[ -]?hm+)\b", re.I)
_ONE_PART = re.compile(r"(?:well )?(?:the|my) (?:\w+ )?(?:name|address|number|time|day) is\b", re.I)
# What the read-back proposed, said back. To anything else these same words would be an objection.
_THE_ACTION = {
    Goal.CANCEL: re.compile(r"\b(?:cancel+(?:ed)?|scrap|call (?:it|that) off)\b", re.I),
    Goal.MOVE: re.compile(
        r"\b(?:move|change|switch|reschedule|rebook)(?= (?:it|that)\W*(?:$|please|thank))", re.I
    ),
}


def read(said: Utterance, clauses: Sequence[Clause]) -> None:
    text, is_read_back = said.text, said.state.phase is Phase.READ_BACK
    if is_read_back and (action := _THE_ACTION.get(said.state.goal)):
        text = action.sub("book", text)
    words = [word for word in spaced(text).split() if word not in _FILLERS]
    consent = None if _praises_one_part(text) else hear_consent(text)
    # "Yeah, we've no use for it" is no reason to keep a visit, though it is not enough to cancel.
    is_ambiguous = said.state.goal is Goal.CANCEL and _leaning(words, clauses) == "yes"
    if consent is Consent.YES or (is_read_back and _only_echoes(said, words, clauses)):
        said.add(c.Yes(reader=Reader.PARSER, words=said.text))
    elif is_read_back and consent is Consent.NO and not is_ambiguous:
        said.add(c.No(reader=Reader.PARSER, words=said.text))
    elif (leaning := _leaning(words, clauses) or _likelier(said, clauses)) == "no":
        said.add(c.No(reader=Reader.LEARNED, words=said.text))
    elif leaning == "yes":
        said.add(c.Yes(reader=Reader.LEARNED, words=said.text))


def read_murmur(said: Utterance) -> None:
    """An "uh-huh" answers a small question, though it books nothing and turns nobody away."""
    if said.state.phase in SMALL_QUESTIONS and _MURMURED_YES.search(said.text):
        said.add(c.Yes(reader=Reader.LEARNED, words=said.text))


def read_dispute(said: Utterance) -> None:
    if said.has(c.Ask | c.Instruct) or _praises_one_part(said.text):
        return
    agrees = any(isinstance(x, c.Yes) and x.reader is Reader.PARSER for x in said.commands)
    found = None if agrees else values.dispute(said.text)
    # "My first name is wrong" may be written down as if Rahm were the name.
    names_a_part = found and found.parts and said.state.line.is_spoken and said.has(c.SetName)
    if found and (found.detail is Phase.SPELLING or names_a_part or not said.has(Value)):
        said.add(found)


def _praises_one_part(text: str) -> bool:
    """As "The time is right" does, which agrees to the time and no more."""
    return bool(_ONE_PART.match(text)) and not {"wrong", "not"} & {*spaced(text).split()}


def _only_echoes(said: Utterance, words: Sequence[str], clauses: Sequence[Clause]) -> bool:
    """A plain yes that repeats what was proposed: "Yes, Tuesday at ten", "Yes, we don't need it".

    If a value in it differs, the read-back changes, and the yes commits nothing.
    """
    if not words or hear_consent(words[0]) is not Consent.YES or not _HEDGES.isdisjoint(words):
        return False
    if said.state.goal is Goal.CANCEL:
        # `read` has turned "don't cancel" into "not book".
        is_denied = "not" in words and "book" in words
        agreeing = ("yes", "cancel", Cue.THANKS, Cue.GOODBYE)
        return not is_denied and all(each.odds.of(*agreeing) > 0.7 for each in clauses)
    return said.has(Value) and hear_consent(without_values(said.text)) is Consent.YES


def _leaning(words: Sequence[str], clauses: Sequence[Clause]) -> str | None:
    """The first word decides, unless it is "yeah no" or "no, that's right"."""
    first, second = (*words, "", "")[:2]
    if first in _YES and second not in _NO:
        return "yes"
    if first in _NO and second not in _YES | {"that", "it", "this"}:
        return "no"
    if first in _NO | _YES:
        return "yes" if classify(Topic.REMARK, " ".join(words[:6]))["yes"] > 0.7 else "no"
    return next((each.kind for each in clauses if each.kind in ("yes", "no")), None)


def _likelier(said: Utterance, clauses: Sequence[Clause]) -> str | None:
    """After a small question, an idiom that is like nothing else is most likely its answer."""
    if said.state.phase not in SMALL_QUESTIONS or said.has(Value) or not clauses:
        return None
    first = clauses[0]
    if first.kind not in (None, "detail", "chatter", Cue.ANY_TIME):
        return None
    yes = first.odds.of("yes", Cue.THIS_NUMBER, Cue.SAME_ADDRESS, Cue.ANY_TIME)
    no = first.odds.of("no", Cue.OTHER_NUMBER)
    return "yes" if yes > max(0.2, 3 * no) else "no" if no > max(0.2, 3 * yes) else None
