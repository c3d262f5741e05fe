"""The runs of sentences in which a collection speaks of a thinker, a view or a term."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from knowledge.answering.calibration import confidence
from knowledge.answering.evidence import KEPT, Collections, Evidence, Finding, heading_of
from knowledge.answering.quoting import MAX_CHARACTERS, quote
from knowledge.answering.scholar.names import Name
from knowledge.answering.sentences import LINE, Sentence, sentences
from knowledge.models import Passage
from knowledge.retrieval.search import search
from ori.ml.cross_encoders import Span, relevance

SEARCHED = 40
WEIGHED = 8
READ = 5
SENTENCES = 3


@dataclass(frozen=True)
class Account:
    passage: Passage
    # The ranker's log odds for the whole passage.
    relevance: float
    # The sentence that it is built on, and the quote that holds that.
    sentence: str
    words: str


def accounts_of(
    within: Collections, name: Name, question: str, *, query: str, seen: Container[int] = ()
) -> list[Account]:
    """From the passages that name it and best fit the question, in order of relevance."""
    found = [hit.passage for hit in search(within, query, limit=SEARCHED, per_document=SEARCHED)]
    naming = [each for each in found if each.pk not in seen and name.is_in(each.indexed_text)]
    scores = {each: relevance(question, each.indexed_text) for each in naming[:WEIGHED]}
    return [
        Account(passage, scores[passage], sentence, words)
        for passage in sorted(scores, key=lambda each: -scores[each])[:READ]
        for sentence, words in _runs(passage, name)
    ]


def finding_of(question: str, best_first: Sequence[Account]) -> Finding:
    by_passage: dict[Passage, Evidence] = {}
    for each in best_first:
        evidence = Evidence(each.passage, each.relevance, words=each.words)
        by_passage.setdefault(each.passage, evidence)
    weighed = list(by_passage.values())
    sure = confidence(weighed[0].relevance, None) if weighed else 0.0
    return Finding(question, weighed, weighed[:KEPT], sure)


def run_from(paragraph: str, found: Sequence[Sentence], at: int) -> str:
    """A sentence and those after it that fit a quote, with the one before if it leans on that."""
    first = at
    if at and found[at].leans_back and found[at].end - found[at - 1].start <= MAX_CHARACTERS:
        first -= 1
    start = found[first].start
    ends = [x.end for x in found[at : first + SENTENCES] if x.end - start <= MAX_CHARACTERS]
    if not ends:
        return quote(found[at].text, Span(0, 1, 0), characters=MAX_CHARACTERS)
    return paragraph[start : ends[-1]]


def _runs(passage: Passage, name: Name) -> Iterator[tuple[str, str]]:
    """From each sentence that names it, and from each paragraph under a heading that does."""
    is_headed = name.is_in(heading_of(passage)) or not name.is_in(passage.text)
    for line in LINE.finditer(passage.text):
        found = sentences(line[0])
        for at, sentence in enumerate(found):
            if name.is_in(sentence.text) or (is_headed and not at):
                yield sentence.text, run_from(line[0], found, at)
