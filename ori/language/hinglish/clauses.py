"""The grammar of unpunctuated speech: its clauses, which are denied, and what each is about."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise, takewhile
from typing import NamedTuple

from ori.language.hinglish.figures import at
from ori.language.hinglish.spellings import CONJUGATED
from ori.language.hinglish.words import Word, meanings
from ori.language.words import phrases, vocabulary

Clause = tuple[Word, ...]

COMMA = Word(",", ",")
DENIALS = vocabulary("nahi mat not nothing")
_OPENS_A_CLAUSE = vocabulary("lekin agar sorry ruko warna")
_VERBS = CONJUGATED | vocabulary(
    """hai tha ho hoga hua hota raha gaya chuka chahiye do de dunga doge deta diya lo le lunga lega
    leta liya kara karo kar"""
)
_AUXILIARIES = vocabulary("hai tha hoga hota hua")
_AFTER_A_VERB = _VERBS | DENIALS | vocabulary("ka na hee bhi wala")
_CORRECTIONS = vocabulary("nahi sorry ruko")
_COURTESIES = vocabulary("bhai arre please")
_LOOK = vocabulary("dekho dekhiye suno suniye देखो देखिए सुनो सुनिए")
_OPENINGS = vocabulary("haan ji nahi na no achha bilkul hmm")
# "Alag thodi hai" and "hum kyun denge" deny without a "nahi".
_RHETORICAL = phrases(
    r"thoda (hee |nahi )?(hai|hoga|do|\w+(ega|unga)); kyun; kahan (se|hai); kaise; kaahe"
    r"; no (alag|toll|gst|tax|advance|need|zyada)"
)
_DENIES_THE_NEXT = phrases(
    r"aisa (nahi|mat)( \w+)?$; (kaun|kab) (bola|kahan|bol raha hai)( aisa| hai| tha)?$"
    r"; kis ne (bola|kahan)$; (ye|main) (nahi|mat) (bol raha|socho|samajho|samjho)( ka)?$"
)
_NOT_NOW = phrases(
    "pehle ~ tha; tha pehle; (doosra|pichhla|waise) ~ \\S+; (doosra|pichhla|waise) \\S+; socha tha"
)
_TAKES_BACK = phrases(r"^(sorry|ruko|ek minute)")


class Statement(NamedTuple):
    words: Clause  # without its denials
    is_denied: bool
    # An opening "haan" or "nahi", what is true of others or of the past, or a slip they took back.
    is_aside: bool


class Term(StrEnum):
    TOLLS = "tolls"
    GST = "gst"
    ADVANCE = "advance"


_OTHER_COST = "other"
_SUBJECTS = {"toll": "tolls", "gst": "gst", "rcm": "gst", "advance": "advance"} | dict.fromkeys(
    ("hamali", "detention", "commission", "diesel", "unloading", "load"), _OTHER_COST
)
_QUALIFIERS = vocabulary("shaamil alag bina saath plus no")
_AROUND_A_NAME = vocabulary("ka par lekin to bas aur tax")


def clauses(words: Sequence[Word]) -> list[Clause]:
    """A Hindi clause ends with its verbs, or with a "nahi" that no verb follows."""
    found: list[list[Word]] = [[]]
    for index, word in enumerate(words):
        if word.meaning in (",", ".", "?") or word.meaning in _OPENS_A_CLAUSE:
            found.append([word] if word.meaning.isalpha() else [])
            continue
        following = at(words, index + 1).meaning
        # "Na" asks for agreement after a verb ("hai na"), and elsewhere denies.
        denies = word.meaning == "na" and at(words, index - 1).meaning not in _VERBS
        found[-1].append(word._replace(meaning="nahi") if denies else word)
        # "Jod ke" starts afresh, in "hata ke nahi jod ke bola" as in "nahi bola jod ke bola".
        starts_anew = following not in _AUXILIARIES and at(words, index + 2).meaning == "ka"
        if word.value is not None and following in ("#", "percent"):
            has_ended = False  # "do" is "two" here, and not "give"
        elif meanings(found[-1][-3:]) == "kis ne kahan":
            has_ended = True
        elif denies or word.meaning == "nahi":
            has_ended = following not in _VERBS or following == "ruko" or starts_anew
        elif word.meaning in ("hai", "tha") and following in _VERBS - _AUXILIARIES:
            has_ended = True
        else:
            goes_on = following in _AFTER_A_VERB or word.meaning.endswith(("ke", "ne"))
            # In "alag hai nahi sorry" the "nahi" starts a correction, where "alag hai nahi" denies.
            corrects = following == "nahi" and at(words, index + 2).meaning in _CORRECTIONS
            has_ended = word.meaning in _VERBS and (corrects or starts_anew or not goes_on)
        if has_ended:
            found.append([])
    return [tuple(each) for each in found if each]


def statements(words: Sequence[Word]) -> list[Statement]:
    said = [word for word in words if word.meaning not in _COURTESIES and word.written not in _LOOK]
    opening = tuple(takewhile(lambda word: word.meaning in _OPENINGS, said))
    if at(said, len(opening)).meaning in _VERBS:
        opening = opening[:-1]  # "nahi lagega"
    parts = clauses(said[len(opening) :])
    found = [Statement(opening, is_denied=False, is_aside=bool(parts))] if opening else []
    is_quoted = False
    for index, clause in enumerate(parts):
        text, goes_on = meanings(clause), index + 1 < len(parts)
        if index and ((goes_on and text == "nahi") or _TAKES_BACK.search(text)):
            found = [each._replace(is_aside=True) for each in found]
        if goes_on and (text == "nahi" or _DENIES_THE_NEXT.search(text)):
            is_quoted = text != "nahi"
            continue
        asks_whether = "yaa nahi" in text
        kept = tuple(word for word in clause if asks_whether or word.meaning not in DENIALS)
        is_rhetorical = bool(_RHETORICAL.search(text))
        denies = len(kept) < len(clause) and "thoda nahi" not in text
        is_denied = denies ^ is_rhetorical ^ is_quoted
        found.append(Statement(kept, is_denied, goes_on and bool(_NOT_NOW.search(text))))
        is_quoted = False
    return found


def about(term: Term, words: Sequence[Word], *, asked: bool) -> Clause:
    """The words that concern a term. A clause that names nothing carries on from the one before."""
    kept: list[Word] = []
    subjects: set[str] = {term} if asked else set()
    listed: list[Word] = []
    previous: Clause = ()
    # "On unloading" is when an advance is paid, and "for diesel" is why.
    ignored = {_OTHER_COST} if term is Term.ADVANCE else set()
    for clause in clauses(words):
        for part in _by_subject(clause, ignored):
            named = _subjects(part) - ignored
            rest = {word.meaning for word in part if word.meaning not in _SUBJECTS} - _AROUND_A_NAME
            if named and not rest:
                listed += part  # "toll, GST sab alag"
                continue
            subjects = (named | _subjects(listed)) - ignored or subjects
            if named and rest <= {"nahi", "bhi"}:
                # "Toll alag hai, GST nahi" leaves out what it has just said.
                part = (*(word for word in previous if word.meaning not in _SUBJECTS), *part)
                part = tuple(sorted(part, key=lambda word: word.meaning in _VERBS))
            else:
                previous = part
            if term in subjects:
                kept += [*listed, *part, COMMA]
            listed = []
    return (*kept, *(listed if term in _subjects(listed) else ()))


def _subjects(words: Sequence[Word]) -> set[str]:
    return {_SUBJECTS[word.meaning] for word in words if word.meaning in _SUBJECTS}


def _by_subject(clause: Clause, ignored: set[str]) -> Iterator[Clause]:
    """Two statements in "toll shaamil GST alag", and one in "toll aur GST alag"."""
    names = [index for index, word in enumerate(clause) if _subjects([word]) - ignored]
    # English puts the qualifier first: "including toll excluding GST".
    qualifies_next = bool(names) and at(clause, names[0] - 1).meaning in _QUALIFIERS
    start = 0
    for last, index in pairwise(names):
        between = {word.meaning for word in clause[last + 1 : index]}
        if between <= {"aur", "tax", "yaa"} or len(_subjects([clause[last], clause[index]])) == 1:
            continue
        end = index
        while end > last + 1 and clause[end - 1].meaning in ("#", "percent"):
            end -= 1
        before = clause[end - 1].meaning
        if before == "plus" or (qualifies_next and before in _QUALIFIERS):
            end -= 1
        yield clause[start:end]
        start = end
    yield clause[start:]
