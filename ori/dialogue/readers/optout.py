"""Whether a text asks for no more of them, in English, French or Hinglish."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz.distance import DamerauLevenshtein

from ori.dialogue.readers.classifier import Lesson, Topic, classify
from ori.language import optout_signs as signs
from ori.language.words import spaced


class Keyword(StrEnum):
    """A word that means something when it is the whole message."""

    START = "start"
    HELP = "help"
    CANCEL = "cancel"
    BOT = "bot"


_KEYWORDS = {
    **dict.fromkeys(["start", "unstop", "debut", "commencer"], Keyword.START),
    **dict.fromkeys(["help", "info", "aide"], Keyword.HELP),
    **dict.fromkeys(["cancel", "annuler"], Keyword.CANCEL),
    "bot": Keyword.BOT,
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_ELIDED = re.compile(r"\b([cdjlmnst]|qu)['’](?=[aeiouhy])", re.I)
_SPELLED_OUT = re.compile(r"\b(?:[a-z][ .-]){3,}[a-z]\b", re.I)
# A phone's "Liked “…”" repeats Ori's own words, footer and all.
_REACTION = re.compile(
    r'^(?:liked|loved|disliked|laughed at|emphasi[sz]ed|questioned|reacted \S+ to) ["“].*["”]$',
    re.I | re.S,
)


@dataclass(frozen=True)
class Reaction:
    quoted: str
    approves: bool


def reaction(text: str) -> Reaction | None:
    if not _REACTION.match(text.strip()):
        return None
    verb, quoted = re.split('["“]', text.strip()[:-1], maxsplit=1)
    return Reaction(quoted, bool(re.match("(?i)liked|loved|.*👍", verb)))


def is_auto_reply(text: str, lessons: Sequence[Lesson] = ()) -> bool:
    return classify(Topic.PROSPECT, text, lessons).sure(0.7) == "auto_reply"


def hear_optout(text: str, lessons: Sequence[Lesson] = ()) -> bool | None:
    """None when it might be one: then nothing automatic goes out until a person has read it."""
    if _REACTION.match(text.strip()):
        return False
    if signs.IN_DEVANAGARI.search(text):
        return True
    said = signs.INNOCENT.sub("_", _prepared(text))
    whole = _bare(said)
    if keyword(text) is Keyword.CANCEL or signs.ALONE.fullmatch(whole):
        return True
    verdicts = [_judge(part.strip()) for part in re.split(r"[.;!?]", said)]
    if any(verdicts) or re.search(r"(?:^|[^\w\s]\s*|\n)STOP\W*$", text):
        return None if signs.TEXT_INSTEAD.search(said) else True
    doubtful = None in verdicts or signs.DOUBTFUL_ALONE.fullmatch(whole) or set(text) & signs.EMOJI
    return None if doubtful else False


def keyword(text: str) -> Keyword | None:
    return _KEYWORDS.get(_prepared(text).strip(" .,;!?"))


def is_french(text: str) -> bool:
    return bool(signs.FRENCH.search(_prepared(text)))


def _judge(sentence: str) -> bool | None:
    if signs.REQUEST.search(sentence):
        return None if signs.ONLY_SOMETIMES.search(sentence) else True
    clauses = [_bare(clause) for clause in re.split(r"[,—]", sentence)]
    if any(map(signs.AS_A_CLAUSE.fullmatch, clauses)):
        return True if len(sentence.split()) <= 6 else None
    return None if signs.DOUBTFUL.search(sentence) else False


def _prepared(text: str) -> str:
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    text = _SPELLED_OUT.sub(lambda letters: re.sub(r"\W", "", letters[0]), text)
    words = spaced(_ELIDED.sub(r"\1 ", text).replace("\n", ". ")).split()
    return " ".join(map(_respelled, words))


def _respelled(word: str) -> str:
    if re.fullmatch(r"s+t+[o0]+p+|stpo|sotp|stahp", word):
        return "stop"
    if word.startswith("u") and DamerauLevenshtein.distance(word, "unsubscribe") <= 2:
        return "unsubscribe"
    return signs.SHORTHAND.get(word, word)


def _bare(said: str) -> str:
    """Without punctuation, courtesies or repeats: "Please stop, stop it now!" is "stop it"."""
    words = re.findall(r"\w+", signs.COURTESY.sub("", said))
    return " ".join(dict.fromkeys(words))
