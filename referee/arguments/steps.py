"""Each claim with what the text around it says of its part in an argument."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.retrieval.postings import terms
from referee.claims import Claim
from referee.claims.clauses import Link, clauses
from referee.claims.prose import paragraphs


@dataclass(frozen=True)
class Argument:
    """Indexes into the paper's claims."""

    premises: tuple[int, ...]
    conclusion: int


@dataclass(frozen=True)
class Step:
    # None for a clause that is no claim, such as a question.
    index: int | None
    # As the paper has them, markers and all.
    words: str
    terms: frozenset[str]
    speaker: str
    link: Link
    label: str
    section: str
    paragraph: int
    sentence: int


def steps_of(text: str, claims: Sequence[Claim]) -> list[Step]:
    starts = [claim.start for claim in claims]
    steps = []
    for number, paragraph in enumerate(paragraphs(text)):
        for sentence in paragraph.sentences:
            for clause in clauses(sentence):
                at = bisect_left(starts, clause.start)
                claim = claims[at] if at < len(claims) and starts[at] < clause.end else None
                steps.append(
                    Step(
                        index=at if claim else None,
                        words=text[clause.start : clause.end],
                        terms=frozenset(terms(claim.text if claim else "")),
                        speaker=claim.attributed_to if claim else "",
                        link=clause.link,
                        label=paragraph.label,
                        section=paragraph.section,
                        paragraph=number,
                        sentence=sentence.start,
                    )
                )
    return steps
