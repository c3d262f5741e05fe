"""Whether a text asks for no more of them, and whether a person wrote it at all.

The words that carriers and the law name are settled in code. Any other wording is learned.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz.distance import DamerauLevenshtein

from ori.dialogue.readers.classifier import Lesson, Topic, classify
from ori.language.words import plain, spaced, vocabulary


class Keyword(StrEnum):
    """A word that means something when it is the whole message."""

    START = "start"
    HELP = "help"
    CANCEL = "cancel"
    BOT = "bot"


@dataclass(frozen=True)
class Reaction:
    """A tapback, which a phone sends as a text that quotes the message it is on."""

    quoted: str
    approves: bool


# Odds of a stop that opt someone out, and odds of a stop or an unclear text that pause the thread.
SURE, UNSURE = 0.7, 0.35
# A part has lost its context, so it must be plainer.
PART_SURE, PART_UNSURE = 0.92, 0.7
SURE_OF_A_MACHINE = 0.6
WINDOW_WORDS = 6

_KEYWORDS = {
    **dict.fromkeys(["start", "unstop", "debut", "commencer"], Keyword.START),
    **dict.fromkeys(["help", "info", "aide"], Keyword.HELP),
    **dict.fromkeys(["cancel", "annuler"], Keyword.CANCEL),
    "bot": Keyword.BOT,
}
_FRENCH_STOPS = vocabulary("arret arrete arreter arretez desabonner desinscrire desinscription")
_STOPS = _FRENCH_STOPS | vocabulary(
    "stop stopall stop2end unsubscribe unsub optout end quit revoke alto baja parar"
)
_COURTESIES = vocabulary(
    "please pls plz kindly just now all it me thanks thank you thx ok hi svp stp merci por favor"
)
_FRENCH_KEYWORDS = _FRENCH_STOPS | vocabulary("aide annuler debut commencer svp stp merci")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SPELLED_OUT = re.compile(r"\b(?:[a-z][ .-]){3,}[a-z]\b", re.I)
_SENTENCE_END = re.compile(r"(?<![.;!?…।])[.;!?…।]+(?:\s+|$)|\n")
_CLAUSE_END = re.compile(r"[,:—]| - |\b(?:and|but|so|also|btw|et|mais|pero)\b", re.I)
_CALLS = re.compile(r"\b(?:call|ring|phoning)", re.I)
_TEXTS = re.compile(r"\b(?:te?xt|messag|msg)", re.I)

# The verbs of a tapback in English, French and Spanish, with their accents folded.
_LIKES = "liked|loved|(a )?(aime|adore)|le (gust|encant)[oa]"
_OTHER_FEELINGS = (
    "disliked|laughed at|emphasi[sz]ed|questioned"
    "|n'(a pas aime|aime pas)|a (ri de|souligne|questionne|mis en evidence)"
    "|no le gust[oa]|se rio de|le hizo gracia|enfatizo|destaco|cuestiono|dudo sobre"
)
_REACTION = re.compile(
    rf"((?P<likes>{_LIKES})|{_OTHER_FEELINGS}"
    r"|((reacted|a reagi|(se )?(ha )?reaccion\w+) (\w+ ){0,3})?(?P<emoji>[^\w ]+|sticker) (to|a)"
    r"|(removed|a retire|a supprime|(se )?(elimino|quito)) .{1,32} (from|de|a|en)"
    r")( ?:? ?| an? (?P<picture>image|attachment|movie))"
)
_QUOTATION = re.compile(r'([^"“«]{1,60})(?:["“«](.*)["”»…])?')
_APPROVING_EMOJI = frozenset("👍👌✅❤♥😍🙏")


def hear_optout(text: str, lessons: Sequence[Lesson] = ()) -> bool | None:
    """None when it might be one: then nothing automatic goes out until a person has read it."""
    if not text.strip() or reaction(text):
        return False
    if _says_the_keyword(text):
        return True
    if keyword(text):
        return False
    odds = classify(Topic.OPTOUT, text, lessons)
    if odds["stop"] >= SURE:
        return True
    if odds["auto_reply"] >= SURE_OF_A_MACHINE:
        # Its footer offers an opt-out, so only a whole sentence that asks for one casts doubt.
        return None if _plainest(_sentences(text), lessons) >= PART_SURE else False
    parts = [part for part in _parts(text) if not _only_refuses_calls(part, text)]
    # A clause of a word or two may be an exclamation: "Stop it, you're too kind".
    weighty = {*_sentences(text), *parts[-1:]}
    telling = [part for part in parts if part in weighty or len(part.split()) > 2]
    if _plainest(telling, lessons) >= PART_SURE:
        return True
    unsure = odds.of("stop", "unclear") >= UNSURE or _plainest(parts, lessons) >= PART_UNSURE
    return None if unsure else False


def is_auto_reply(text: str, lessons: Sequence[Lesson] = ()) -> bool:
    return (
        classify(Topic.OPTOUT, text, lessons)["auto_reply"] >= SURE_OF_A_MACHINE
        and not reaction(text)
        and hear_optout(text, lessons) is False
    )


def reaction(text: str) -> Reaction | None:
    # Android pads its reactions with invisible characters and hair spaces.
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    quotation = _QUOTATION.fullmatch(" ".join(visible.split()))
    if not quotation:
        return None
    lead, quoted = quotation.groups()
    found = _REACTION.fullmatch(_unaccented(plain(lead)))
    if not found or not (quoted or found["picture"]):
        return None
    approves = found["likes"] or _APPROVING_EMOJI.intersection(found["emoji"] or "")
    return Reaction((quoted or "").strip(), bool(approves))


def keyword(text: str) -> Keyword | None:
    return _KEYWORDS.get(" ".join(_words(text)))


def is_french(text: str) -> bool:
    words = set(_words(text))
    # One word is too little for the learned reader, and these are the ones that the law names.
    if words <= {*_STOPS, *_KEYWORDS, *_COURTESIES}:
        return not words.isdisjoint(_FRENCH_KEYWORDS)
    return classify(Topic.LANGUAGE, text).best == "french"


def _says_the_keyword(text: str) -> bool:
    """Alone or with courtesies. No model and no lesson has a say in this."""
    words = set(_words(text)) - _COURTESIES
    return keyword(text) is Keyword.CANCEL or (bool(words) and words <= _STOPS)


def _plainest(parts: list[str], lessons: Sequence[Lesson]) -> float:
    return max((classify(Topic.OPTOUT, part, lessons)["stop"] for part in set(parts)), default=0)


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def _parts(text: str) -> list[str]:
    """Sentences, clauses and runs of words, as an opt-out beside another matter is lost in it."""
    parts = []
    for sentence in _sentences(text):
        words = sentence.split()
        last = len(words) - WINDOW_WORDS
        if last > 3:
            parts += [" ".join(words[at : at + WINDOW_WORDS]) for at in [*range(0, last, 3), last]]
        parts += [sentence, *_CLAUSE_END.split(sentence)]
    return [part.strip() for part in parts if len(part.strip()) > 3]


def _only_refuses_calls(part: str, text: str) -> bool:
    """Cut from "stop calling me, text me instead", the first half would read as an opt-out."""
    return bool(_CALLS.search(part) and not _TEXTS.search(part) and _TEXTS.search(text))


def _words(text: str) -> list[str]:
    text = _SPELLED_OUT.sub(lambda letters: re.sub(r"\W", "", letters[0]), _unaccented(text))
    said = re.sub(r"\b(opt|un) (out|subscribe)\b", r"\1\2", spaced(text))
    return [_respelled(word) for word in said.split() if word.isalnum()]


def _unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def _respelled(word: str) -> str:
    if re.fullmatch(r"s+t+[o0]+p+|stpo|sotp|stahp|s[rt]op|st[ip]p", word):
        return "stop"
    if word.startswith("u") and DamerauLevenshtein.distance(word, "unsubscribe") <= 2:
        return "unsubscribe"
    return word
