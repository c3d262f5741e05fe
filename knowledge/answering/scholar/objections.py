"""The sentences in which a collection tells against a view.

Cheap signs pick a few sentences near the view, and an entailment model reads those.
`ori bench arguments DATA --fit` fits the weights afresh and prints them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from knowledge.answering.evidence import Collections
from knowledge.answering.scholar.names import Name
from knowledge.answering.scholar.roles import objects
from knowledge.answering.sentences import LINE, Sentence, sentences
from knowledge.models import Passage
from knowledge.retrieval.search import search
from ori.ml.cross_encoders import CAREFUL_JUDGE, infer, relevance

# The intercept, then one for each of `Candidate.signs`.
BY_SIGNS = (-4.06, 0.22, 0.18, 1.06, 0.89, 0.6, 1.83)
# The intercept, one for what the signs came to, and one for each of `Candidate.readings`.
BY_READINGS = (0.29, 0.81, 0.24, 0.17, 0.13)
# An objection tends to come soon after the view is set out.
FOLLOWED, FOLLOWING = 3, 2
READ = 18
# The ranker's log odds, below which no passage is about the view.
OFF_TOPIC = -5.0
SUREST = 0.9999


@dataclass(frozen=True)
class View:
    thesis: str
    # What a critic would call it: "hedonism", or "the view that pain is bad".
    name: str
    # The thesis is that the named view is wrong, so its defenders are the objectors.
    is_rejected: bool = False


@dataclass(frozen=True)
class Source:
    passage: Passage
    relevance: float
    is_in_best_document: bool
    follows_the_best: bool


@dataclass(frozen=True)
class Candidate:
    view: View
    source: Source
    paragraph: str
    sentences: Sequence[Sentence]
    at: int
    # The share of the view's name that the sentence holds.
    names_it: float
    # The caller has its own reason to take it for an objection.
    is_marked: bool = False

    @property
    def text(self) -> str:
        return self.sentences[self.at].text

    @property
    def signs(self) -> tuple[float, ...]:
        objecting = 0.0 if self.view.is_rejected else _log_odds(objects(self.text))
        source = self.source
        place = source.relevance, source.is_in_best_document, source.follows_the_best
        return objecting, *place, self.names_it, self.is_marked

    @cached_property
    def readings(self) -> tuple[float, ...]:
        name, heading = self.view.name, "".join(self.source.passage.path[-1:])
        aimed, faulted = f"This is a criticism of {name}.", f"There is a problem with {name}."
        if self.view.is_rejected:
            aimed, faulted = f"This is an argument for {name}.", f"Someone defends {name}."
        in_context = " ".join(x.text for x in self.sentences[max(self.at - 1, 0) : self.at + 1])
        chances = [
            infer(in_context, aimed, model=CAREFUL_JUDGE).entailment,
            infer(f"{heading}. {self.text}", faulted, model=CAREFUL_JUDGE).entailment,
            infer(self.text, self.view.thesis, model=CAREFUL_JUDGE).contradiction,
        ]
        return tuple(map(_log_odds, chances))

    @cached_property
    def promise(self) -> float:
        return _weighed(BY_SIGNS, self.signs)

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-_weighed(BY_READINGS, (self.promise, *self.readings))))


def sources_on(within: Collections, view: View) -> list[Source]:
    """Passages on the view and on its critics, with those that follow the best. Best first."""
    words = view.name.removeprefix("the view that ")
    queries = {view.thesis: 8, f"objections to {words}": 6, f"critics of {words}": 4}
    found = [
        hit.passage
        for query, most in queries.items()
        for hit in search(within, query, limit=most, per_document=most)
    ]
    scores = {each: relevance(view.thesis, each.indexed_text) for each in dict.fromkeys(found)}
    best = sorted(scores, key=lambda each: -scores[each])[:FOLLOWED]
    if not best or scores[best[0]] < OFF_TOPIC:
        return []
    following = [each for passage in best for each in _after(passage)]
    scores |= {x: relevance(view.thesis, x.indexed_text) for x in following if x not in scores}
    return [
        Source(each, scores[each], each.document_id == best[0].document_id, each in following)
        for each in sorted(scores, key=lambda each: -scores[each])
    ]


def candidates_in(sources: Sequence[Source], view: View, name: Name) -> Iterator[Candidate]:
    for source in sources:
        for line in LINE.finditer(source.passage.text):
            found = sentences(line[0])
            for at, sentence in enumerate(found):
                yield Candidate(view, source, line[0], found, at, name.share_in(sentence.text))


def worth_reading(candidates: Sequence[Candidate], most: int = READ) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.promise)[:most]


def likeliest(
    candidates: Sequence[Candidate], *, at_least: float, read: int = READ
) -> list[Candidate]:
    """At most one from each paragraph, the surest first."""
    best: dict[str, Candidate] = {}
    for each in sorted(worth_reading(candidates, read), key=lambda each: -each.chance):
        if each.chance >= at_least:
            best.setdefault(each.paragraph, each)
    return list(best.values())


def _after(passage: Passage) -> list[Passage]:
    places = passage.position + 1, passage.position + FOLLOWING
    return list(passage.document.passages.filter(position__range=places, is_evidence=True))


def _weighed(weights: Sequence[float], features: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(weights, (1, *features), strict=True))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - SUREST), SUREST)
    return math.log(chance / (1 - chance))
