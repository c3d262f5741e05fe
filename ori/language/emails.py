"""An email address, typed or spoken: "it's jordan dot blake at gmail dot com"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ori.language.numbers import digitise
from ori.language.ordinary_words import is_everyday
from ori.language.spelling import without_letter_words
from ori.language.words import vocabulary

MAX_PIECES = 64

_MARKS = {
    **dict.fromkeys(("dot", "period", "point"), "."),
    **dict.fromkeys(("dash", "hyphen", "minus"), "-"),
    "underscore": "_",
    "plus": "+",
}
_ENDINGS = vocabulary(
    """com net org edu gov ca us uk io co in info biz me au nz ie fr de ai app dev tv email
    online tech health law pro xyz"""
)
_PROVIDERS = vocabulary(
    "gmail hotmail outlook yahoo icloud aol protonmail rogers sympatico shaw telus comcast"
)
_ORDINARY_MAILBOXES = vocabulary("hello hi help home mail owner booking")
_FILLERS = vocabulary("uh um er sign symbol")
_TYPED = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]{0,63}@(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}\b", re.I)
_VALID = re.compile(r"\w[\w.+'-]{0,63}@(?:[a-z\d-]+\.)+[a-z]{2,}")
_TOKEN = re.compile(r"\bunder score\b|\w+(?:['.+-]\w+)*|[^\w\s,]", re.I)
_LEAD_IN = re.compile(
    r"(?:\b(?:and|my|the|our|e-?mail|address|is|it's|its|it|that's|would|be|me|us|at|to|you|can|"
    r"send|reach|use)\b[\s,:]*){1,9}$",
    re.I,
)
_INTRODUCES = re.compile(
    r"(?:^|\b(?:e-?mail|address|is|it's|its|that's|me at|it to))[\s,:]*$", re.I
)
_WEBSITE = re.compile(
    r"\b(?:website|site|online|found|saw|ad|reviews?|look(?:ed|ing)?|works?|bought|ordered)\b", re.I
)


@dataclass(frozen=True)
class EmailMention:
    email: str
    rest: str  # the text without it or the words that led up to it


def find_email(text: str) -> EmailMention | None:
    """The last email address in `text`, in lower case."""
    if typed := list(_TYPED.finditer(text)):
        last = typed[-1]
        # A recogniser may write only the end as an address: "jordan dot blake@gmail.com".
        if not re.search(r"(?i)\b(?:dot|underscore|dash|[b-z])\s$", text[: last.start()][-12:]):
            return _mention(last[0], text, last.start(), last.end())
    tokens = list(_TOKEN.finditer(text := without_letter_words(text)))
    tokens = [token for token in tokens if token[0].lower() not in _FILLERS]
    words = [token[0].lower().replace("under score", "underscore") for token in tokens]
    for at in reversed([index for index, word in enumerate(words) if word in ("at", "@")][-8:]):
        domain, length = _domain(words[at + 1 : at + 1 + MAX_PIECES])
        start = _mailbox_start(words, at, text, tokens) if domain else at
        email = f"{_joined(words[start:at])}@{domain}"
        if _VALID.fullmatch(email):
            return _mention(email, text, tokens[start].start(), tokens[at + length].end())
    return None


def _mention(email: str, text: str, start: int, end: int) -> EmailMention:
    cut = max(start - 80, 0)
    before = text[:cut] + _LEAD_IN.sub("", text[cut:start])
    parts = (before.rstrip(" ,"), text[end:].lstrip(" ,."))
    return EmailMention(email.lower(), ", ".join(filter(None, parts)))


def _domain(words: Sequence[str]) -> tuple[str, int]:
    """The domain that `words` open with, and how many of them it takes."""
    found = ("", 0)
    for count, word in enumerate(words, 1):
        if not word[0].isalnum() or (found[0] and _is_talk(word) and word not in _ENDINGS):
            break
        name, _, ending = (domain := _joined(words[:count])).rpartition(".")
        said_whole = sum(len(each) > 1 and each not in _MARKS for each in words[:count]) <= 5
        if name and ending in _ENDINGS and said_whole:
            found = (domain, count)
    if not found[0] and words and words[0] in ("gmail", "hotmail", "icloud"):
        return f"{words[0]}.com", 1
    return found


def _mailbox_start(
    words: Sequence[str], at: int, text: str, tokens: Sequence[re.Match[str]]
) -> int:
    """Where the part before the "at" begins; `at` itself if what stands there is only talk."""
    start = at
    while start and at - start < MAX_PIECES and words[start - 1][0].isalnum():
        beside_a_mark = words[start] in _MARKS or (start > 1 and words[start - 2] in _MARKS)
        if _is_talk(words[start - 1]) and not beside_a_mark:
            break
        start -= 1
    if start == at > 0 and words[at - 1] in _ORDINARY_MAILBOXES:
        start -= 1
    before = text[: tokens[start].start()][-80:]
    introduced = bool(_INTRODUCES.search(before))
    # Two whole words with nothing between them are one mailbox only when it was announced.
    for index in range(at - 1, start, -1):
        gap = text[tokens[index - 1].end() : tokens[index].start()]
        whole = [_is_whole_word(word) for word in words[index - 1 : index + 1]]
        spells_it = whole[0] and _joined(words[index:at]).startswith(words[index - 1])
        if spells_it or (all(whole) and not introduced) or (whole[0] and "," in gap):
            start = index
            break
    is_mail = words[at] == "@" or "mail" in before.lower() or words[at + 1] in _PROVIDERS
    return at if _WEBSITE.search(f"{before} {words[at - 1]}") and not is_mail else start


def _is_talk(word: str) -> bool:
    is_a_piece = len(word) == 1 or word in _MARKS or word == "oh"
    return word in ("email", "e-mail", "address", "reach") or (is_everyday(word) and not is_a_piece)


def _is_whole_word(word: str) -> bool:
    is_a_piece = word in _MARKS or word in ("oh", "double") or digitise(word)[0].isdigit()
    return len(word) > 1 and not is_a_piece


def _joined(words: Sequence[str]) -> str:
    said = re.sub(r"\bdouble ([a-z])\b", r"\1 \1", " ".join(words))
    said = re.sub(r"(?<=\b[a-z])-(?=[a-z]\b)", " ", re.sub(r"^oh ", "", said))
    # Kept from `digitise`, to which the O of "five o n e i l" would be a zero.
    said = digitise(re.sub(r"\bo(?= [a-z]\b)", "_o", said)).replace("_o ", "o ")
    return "".join(_MARKS.get(word, word) for word in said.split())
