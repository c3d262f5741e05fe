"""Whether a text names a thinker, a view or a subject, in any form of its words."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from rapidfuzz import fuzz, process

from knowledge.answering.evidence import Collections
from knowledge.answering.subjects import GENERIC
from knowledge.models import Posting
from knowledge.retrieval.postings import rarity, stem, words

WORD = re.compile(r"[^\W_]+")
SCHOOL = re.compile(r"(?<=\w{3})(?:[ie]an)?(?:isms?|ists?|istic)$")
FOLLOWER = re.compile(r"(?<=\w{4})(?:[ie]ans?|i?us|s)$")
ARTICLE = re.compile(r"\b(?:the|an?) $", re.I)
# The share of a name's weight that a text must hold.
NAMED = 0.65
# What a word such as "theory" weighs, beside another as rare.
GENERIC_WEIGHT = 0.25
UNKNOWN_WEIGHT = 7.0
SHORTEST_MISSPELLING = 6
ALIKE = 84


@dataclass(frozen=True)
class Name:
    text: str
    # How much each of its words tells, which is more the rarer it is in the collections.
    weights: Mapping[str, float]
    surname: str = ""

    @classmethod
    def of(cls, phrase: str, within: Collections) -> Self:
        known = _rarity(within, phrase)
        text = WORD.sub(lambda word: _respelled(word[0], known, within), phrase)
        known = _rarity(within, text)
        weights = {
            word: known.get(term, UNKNOWN_WEIGHT) * (GENERIC_WEIGHT if term in GENERIC else 1)
            for word in words(text)
            if (term := stem(word))
        }
        # "John Stuart Mill" is soon only "Mill", but "the Frankfurt School" is never "School".
        last = list(weights)[-1] if weights else ""
        is_person = all(each[0].isupper() or len(each) < 4 for each in text.split())
        is_telling = bool(last) and weights[last] > max(weights.values()) - 1.5
        return cls(text, weights, last if is_person and is_telling else "")

    def share_in(self, text: str) -> float:
        held = _forms_in(text)
        if self.surname and _forms(self.surname) & held:
            return 1.0
        found = sum(weight for word, weight in self.weights.items() if _forms(word) & held)
        return found / (sum(self.weights.values()) or 1)

    def is_in(self, text: str) -> bool:
        return self.share_in(text) >= NAMED

    def masked(self, sentence: str) -> str:
        """With "X" for its longest mention, so that only the wording around that is left."""
        wanted = {form for word in self.weights for form in _forms(word)}
        runs: list[list[re.Match[str]]] = [[]]
        for word in WORD.finditer(sentence):
            if _forms_in(word[0]) & wanted:
                runs[-1].append(word)
            elif stem(_plain(word[0])) or (runs[-1] and word.start() > runs[-1][-1].end() + 4):
                runs.append([])
        run = max(runs, key=len)
        if not run or not self.is_in(sentence[run[0].start() : run[-1].end()]):
            return ""
        before = ARTICLE.sub("", sentence[: run[0].start()])
        return f"{before}X{sentence[run[-1].end() :]}"


def _plain(word: str) -> str:
    return "".join(words(word))


def _family(word: str) -> str:
    """What "Marx", "Marxism" and "Marxists" share."""
    return "~" + (SCHOOL if SCHOOL.search(word) else FOLLOWER).sub("", word)


def _forms(word: str) -> set[str]:
    """No stem for a school, since "idealism" has that of "ideal"."""
    return {_family(word)} if SCHOOL.search(word) else {_family(word), stem(word)}


@lru_cache(maxsize=4096)
def _forms_in(text: str) -> frozenset[str]:
    forms = set()
    for written in WORD.findall(text):
        word = _plain(written)
        forms.add(stem(word))
        if written[0].isupper() or SCHOOL.search(word) or word.endswith(("ian", "ians")):
            forms.add(_family(word))
    return frozenset(forms)


def _rarity(within: Collections, phrase: str) -> dict[str, float]:
    wanted = [stem(each) for each in words(phrase)]
    return {term: idf for each in within for term, idf in rarity(each, wanted).items()}


def _respelled(word: str, known: Container[str], within: Collections) -> str:
    """The collections' own spelling of a word that they lack, if they have one very like it."""
    term = stem(_plain(word))
    if term in known or len(term) < SHORTEST_MISSPELLING:
        return word
    held = Posting.objects.filter(collection__in=within, term__startswith=term[:2])
    near = list(held.values_list("term", flat=True).distinct())
    if _family(_plain(word)) in map(_family, near):
        return word
    found = process.extractOne(term, near, scorer=fuzz.ratio, score_cutoff=ALIKE)
    if not found:
        return word
    return str(found[0].capitalize() if word[0].isupper() else found[0])
