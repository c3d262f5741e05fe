"""What kind of answer a question wants, and about what, learned from `examples/questions/`.

An example is a wording with slots, which `examples/fillers/` fills in several ways. One model
marks the words that fill slots, and another tells the kind from the wording that is left.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby
from random import Random

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from knowledge.answering.scholar.learning import Labeller, examples, fitted, regression
from knowledge.retrieval.postings import terms
from ori.ml.embeddings import embedder

WORD = re.compile(r"['’]s\b|\w+(?:-\w+)*|[^\w\s]")
SLOT = re.compile(r"\{person\}'s \{idea\}|\{\w+\}")
FILLINGS = 6
# In log odds, what it costs to end one phrase and begin another.
BREAK = 1.0
LONGEST = 300
LIKELY, PLAIN, SURE = 0.5, 0.8, 0.95
# With this many words of wording that no example of the kind has, a question may be of any kind.
STRANGE = 3


class Kind(StrEnum):
    COMPARISON = "comparison"
    DEFINITION = "definition"
    OBJECTIONS = "objections"
    OTHER = "other"


class Role(StrEnum):
    # A thinker, a view or a term.
    THING = "X"
    # What the things are asked about: the "lying" of "Kant on lying".
    SUBJECT = "Y"
    WORDING = ""


@dataclass(frozen=True)
class Asked:
    kind: Kind
    things: tuple[str, ...] = ()
    subject: str = ""
    # The last thing with what belongs to it: "Plato's theory of forms".
    last_in_full: str = ""
    is_sure: bool = False


Marked = list[tuple[re.Match[str], Role]]
Phrases = list[tuple[str, Role]]

# Every other slot holds a thing.
ROLES = dict.fromkeys(["{subject}", "{claim}", "{issue}"], Role.SUBJECT) | {"{field}": Role.WORDING}


def read_question(question: str) -> Asked:
    if len(question) > LONGEST or not terms(question):
        return Asked(Kind.OTHER)
    marker, kinds = _models()
    phrases = _phrases(marker.mark(question))
    odds = kinds.odds(_wording(phrases))
    kind = Kind(max(odds, key=odds.__getitem__))
    # Looking for a second thing always finds one, so that needs a wording that plainly has two.
    has_two = sum(role is Role.THING for _, role in phrases) > 1 or odds[kind] >= PLAIN
    if kind is Kind.COMPARISON and has_two and not _is_a_list(phrases):
        phrases = _phrases(marker.mark(question, things=2))
    things, subjects = (
        tuple(dict.fromkeys(words for words, its in phrases if its is role and terms(words)))
        for role in [Role.THING, Role.SUBJECT]
    )
    strange = len(set(terms(" ".join(x for x, role in phrases if not role))) - _vocabulary(kind))
    # One more word turns "What is the tower?" into "What colour is the tower?"
    is_sure = odds[kind] >= SURE and not (strange and kind is Kind.DEFINITION)
    is_likely = is_sure or (odds[kind] >= LIKELY and strange < STRANGE)
    if not is_likely or len(things) < (2 if kind is Kind.COMPARISON else 1):
        kind = Kind.OTHER
    return Asked(kind, things, " ".join(subjects), _last_in_full(question, phrases), is_sure)


@cache
def _vocabulary(kind: Kind) -> set[str]:
    return set(terms(SLOT.sub("", " ".join(examples("questions")[kind]))))


def _last_in_full(question: str, phrases: Phrases) -> str:
    start = end = 0
    for words, role in phrases:
        if role is not Role.WORDING and terms(words):
            at = question.index(words, end)
            gap = question[end:at]
            goes_on = role is Role.SUBJECT or not terms(gap) or gap.startswith(("'s", "’s"))
            start, end = start if end and goes_on else at, at + len(words)
    # A name is never left with its "'s" and without what that owns.
    owned = re.match(r"['’]s [\w -]+(?=\W*$)", question[end:])
    return question[start : end + (owned.end() if owned else 0)]


def _is_a_list(phrases: Phrases) -> bool:
    return bool(re.search(r"X , X|X (vs|versus|and) (\. )?X \1 (\. )?X", _wording(phrases)))


class _Marker:
    """Gives each word a role, from its vector and the words around it."""

    def __init__(self, questions: Sequence[Marked]) -> None:
        self._around = DictVectorizer(dtype=np.float32)
        words = [[word for word, _ in each] for each in questions]
        self._around.fit([row for each in words for row in _surroundings(each)])
        features = sparse.csr_matrix(sparse.vstack([self._features(each) for each in words]))
        self._model = regression(features, [role.value for each in questions for _, role in each])

    def mark(self, question: str, *, things: int | None = None) -> Marked:
        """With exactly that many things, if a number is given and there are words enough."""
        words = list(WORD.finditer(question))
        roles = [Role(each) for each in self._model.classes_]
        scores = np.log(self._model.predict_proba(self._features(words)) + 1e-9).tolist()
        runs = _likeliest([dict(zip(roles, each, strict=True)) for each in scores])
        fitting = [run for (count, _), run in runs.items() if count == things]
        return list(zip(words, max(fitting or runs.values())[1], strict=True))

    def _features(self, words: Sequence[re.Match[str]]) -> sparse.csr_matrix:
        vectors = embedder().in_context(words[0].string, [each.start() for each in words])
        around = self._around.transform(_surroundings(words)) / 4
        return sparse.csr_matrix(sparse.hstack([around, sparse.csr_matrix(vectors)]))


def _surroundings(words: Sequence[re.Match[str]]) -> list[dict[str, str]]:
    said = ["<", "<", *(each[0].lower().replace("’", "'") for each in words), ">", ">"]
    rows = []
    for at, word in enumerate(words):
        far_left, left, own, right, far_right = said[at : at + 5]
        shape = f"{bool(at) and word[0][0].isupper()}"
        row = {"own": own, "left": left, "right": right, "ending": own[-3:], "capital": shape}
        row |= {"before": f"{far_left} {left}", "after": f"{right} {far_right}"}
        row |= {"with left": f"{left} {own}", "with right": f"{own} {right}"}
        rows.append(row | {f"earlier {each}": "" for each in said[max(at - 4, 2) : at + 1]})
    return rows


def _likeliest(scores: list[dict[Role, float]]) -> dict[tuple[int, Role], tuple[float, list[Role]]]:
    """By Viterbi's method, the best run of roles for each count of things and each last role."""
    runs: dict[tuple[int, Role], tuple[float, list[Role]]] = {(0, Role.WORDING): (0.0, [])}
    for word in scores:
        before, runs = runs, {}
        for (count, last), (score, run) in before.items():
            for role, gain in word.items():
                end = count + (role is Role.THING and last is not role), role
                longer = score + gain - BREAK * (role is not last), [*run, role]
                runs[end] = max(longer, runs.get(end, longer))
    return runs


def _phrases(marked: Marked) -> Phrases:
    found = []
    for role, run in groupby(marked, key=lambda each: each[1]):
        words = [word for word, _ in run]
        found.append((words[0].string[words[0].start() : words[-1].end()], role))
    return found


def _wording(phrases: Phrases) -> str:
    return " ".join(role.value or words for words, role in phrases)


def _filled(wording: str, fillers: dict[str, list[str]], random: Random) -> Marked:
    question, end = "", 0
    roles: list[Role] = []
    for slot in SLOT.finditer(wording):
        question += wording[end : slot.start()]
        words = slot[0].format(**{name: random.choice(each) for name, each in fillers.items()})
        roles += [Role.WORDING] * (len(question) - len(roles))
        roles += [ROLES.get(slot[0], Role.THING)] * len(words)
        question, end = question + words, slot.end()
    question += wording[end:]
    roles += [Role.WORDING] * (len(question) - len(roles))
    if random.random() < 0.2:
        question = question.lower().rstrip("?.")
    return [(word, roles[word.start()]) for word in WORD.finditer(question)]


def _lessons() -> Iterator[tuple[str, Marked]]:
    fillers, random = examples("fillers"), Random(0)
    fillers["name"] = [*fillers["person"], *fillers["group"], *fillers["view"]]
    # Only its place in the question tells a view that is a subject from one that is a side.
    fillers["subject"] += fillers["view"][::4]
    for kind, wordings in examples("questions").items():
        for wording in wordings:
            for _ in range(FILLINGS if SLOT.search(wording) else 0):
                yield kind, _filled(wording, fillers, random)


@fitted("questions", "fillers")
def _models() -> tuple[_Marker, Labeller]:
    lessons = list(_lessons())
    marker = _Marker([marked for _, marked in lessons])
    # A wording with no slots is learned as the marker will leave it.
    for kind, wordings in examples("questions").items():
        lessons += [(kind, marker.mark(each)) for each in wordings if not SLOT.search(each)]
    # Where two come to the same wording, as "What is X?" does, the one with slots counts.
    kinds = {_wording(_phrases(marked)): kind for kind, marked in reversed(lessons)}
    return marker, Labeller(list(kinds), list(kinds.values()))
