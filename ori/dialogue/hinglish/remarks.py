"""What a transporter means besides figures and terms, and whether they want the calls to stop."""

from collections.abc import Sequence
from itertools import dropwhile, groupby, pairwise

from rapidfuzz.distance import Levenshtein

from ori.dialogue.hinglish.classifier import LONGEST, Topic, classify, classify_each
from ori.language.hinglish.clauses import Clause, clauses
from ori.language.hinglish.numerals import sound
from ori.language.hinglish.signs import QUESTION_WORD, Sign
from ori.language.hinglish.words import MARKS, Word, meanings, normalise

_NODS = MARKS | {"haan", "ji", "achha", "hmm", "arre", "bhai", "hello"}

SURE = 0.6
# A fragment says less than the whole, so it has to be plainer.
SURE_OF_A_PART = 0.85
SURE_TO_STOP = 0.85
MAY_BE_STOP = 0.1
SURE_OF_A_QUOTE = 0.75
SURE_OF_A_YES = 0.9


def hear_remarks(text: str) -> set[Sign]:
    words = _past_any_nods(text)[-LONGEST:]
    whole, *parts = classify_each(Topic.REMARK, [words, *_parts(words)])
    labels = {whole.sure(SURE), *(each.sure(SURE_OF_A_PART) for each in parts)}
    return {Sign(label) for label in labels if label and label != "other"}


def hear_stop(text: str) -> Sign | None:
    """A request may be a few words of a long reply, so each clause and pair is read as well."""
    words = _past_any_nods(text)
    found = clauses(words)
    parts = [words, *found, *(one + other for one, other in pairwise(found))]
    whole, *rest = (odds["stop"] for odds in classify_each(Topic.STOP, parts))
    plainest = max([whole, *rest])
    if whole >= 0.5:
        return Sign.DO_NOT_CALL if plainest >= SURE_TO_STOP else Sign.LIKELY_OPT_OUT
    return Sign.MAY_OPT_OUT if whole >= MAY_BE_STOP or plainest >= 0.5 else None


def hear_verdict(text: str) -> Sign | None:
    """Of an answer to a read-back. None, where it sounds like a yes, is only the lack of a veto."""
    odds = classify(Topic.VERDICT, normalise(text))
    if odds["agrees"] >= SURE_OF_A_YES:
        return None
    return Sign.DISPUTES if odds["refuses"] >= SURE else Sign.HESITATES


def is_a_quote(text: str, places: str) -> bool:
    """Whether an amount is put as their rate between these places, or only comes up."""
    sounds = {sound(word.written) for word in normalise(places)}
    words = [_as_a_place(word, sounds) for word in normalise(text)]
    return classify(Topic.AMOUNT, words)["quote"] >= SURE_OF_A_QUOTE


def _as_a_place(word: Word, places: set[str]) -> Word:
    heard = sound(word.written)
    is_near = any(Levenshtein.distance(heard, each) <= len(each) // 4 for each in places)
    return Word("route", "route") if word.meaning == "_" and is_near else word


def _past_any_nods(text: str) -> Clause:
    """ "Haan, soch ke batata hoon" means what it would without the "haan"."""
    words = normalise(text)
    return tuple(dropwhile(lambda word: word.meaning in _NODS, words)) or words


def _parts(words: Sequence[Word]) -> list[Clause]:
    """Each sentence, and the last clause: "50 hazaar lagega maal kya hai" ends in a question."""
    runs = groupby(words, key=lambda word: word.meaning in MARKS)
    sentences = [tuple(run) for is_mark, run in runs if not is_mark]
    last = [each for each in clauses(words)[-1:] if QUESTION_WORD.search(meanings(each))]
    return [each for each in (*sentences, *last) if len(each) > 1]
