"""Finding the few sentences of a collection that bear on a claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.answering.sentences import Sentence, sentences
from knowledge.models import Collection, Passage
from knowledge.retrieval.postings import terms
from knowledge.retrieval.search import search
from ori.ml.cross_encoders import relevance
from referee.verdicts.proposition import Proposition
from referee.verdicts.voices import Voice, voices

# Each with the ranker's score for it, best first.
Passages = dict[Passage, float]

SEARCHED = 6
READ = 3
# In the ranker's log odds. A passage is not read if it is this low, or this far behind the best.
OFF_TOPIC = -4.0
FAR_BEHIND = 5.0
SENTENCES_RANKED = 5
WIDEST = 3


@dataclass(frozen=True)
class Excerpt:
    """Sentences of one passage, in order."""

    passage: Passage
    sentences: tuple[Sentence, ...]
    # The ranker's score for the passage.
    relevance: float
    # Whether the writer gives it as someone else's view.
    is_reported: bool = False

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.sentences)

    @property
    def quote(self) -> str:
        """With whatever lies between the sentences, so that it is verbatim."""
        return self.passage.text[self.sentences[0].start : self.sentences[-1].end]

    @property
    def voice(self) -> tuple[int, int | None]:
        """A passage's writer has one voice, and each view that they report has another."""
        return self.passage.pk, self.sentences[0].start if self.is_reported else None


def find_passages(claim: Proposition, collections: Sequence[Collection]) -> Passages:
    hits = search(collections, claim.text, limit=SEARCHED)
    scores = {hit.passage: relevance(claim.text, hit.passage.indexed_text) for hit in hits}
    floor = max([OFF_TOPIC, *(score - FAR_BEHIND for score in scores.values())])
    best = sorted(scores, key=lambda each: -scores[each])[:READ]
    return {each: scores[each] for each in best if scores[each] >= floor}


def excerpts_of(claim: Proposition, passages: Passages) -> Iterator[Excerpt]:
    """The closest sentence alone, then with the next closest, since some claims need several."""
    for passage, score in passages.items():
        heard = voices(claim, sentences(passage.text))
        closest = _closest(claim.text, [each for each in heard if heard[each] is not Voice.ASIDE])
        for each in closest[:2]:
            if heard[each] is Voice.REPORTED:
                yield Excerpt(passage, (each,), score, is_reported=True)

        if chosen := [each for each in closest if heard[each] is Voice.ASSERTED][:WIDEST]:
            before = [each for each in heard if each.end <= chosen[0].start][-1:]
            context = [e for e in before if chosen[0].leans_back and heard[e] is Voice.ASSERTED]
            narrow = (*context, chosen[0])
            wide = tuple(each for each in heard if each in chosen or each in context)
            for group in dict.fromkeys([narrow, wide]):
                yield Excerpt(passage, group, score)


def excerpt_at(
    claim: Proposition, passage: Passage, score: float, start: int, end: int, *, is_reported: bool
) -> Excerpt | None:
    """The whole sentences around a range, since a clipped one may have lost its "not"."""
    heard = voices(claim, sentences(passage.text))
    group = tuple(each for each in heard if each.start < end and start < each.end)
    kinds = {heard[each] for each in group}
    if kinds <= {Voice.ASIDE}:
        return None
    is_reported = not claim.holder and (is_reported or Voice.REPORTED in kinds)
    return Excerpt(passage, group, score, is_reported)


def _closest(claim: str, candidates: Sequence[Sentence]) -> list[Sentence]:
    wanted = set(terms(claim))
    shared = {each: len(wanted.intersection(terms(each.text))) for each in candidates}
    likely = sorted((each for each in candidates if shared[each]), key=lambda each: -shared[each])
    return sorted(likely[:SENTENCES_RANKED], key=lambda each: -relevance(claim, each.text))
