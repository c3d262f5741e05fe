"""The objections that the literature records against a thesis, and what the paper says to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from knowledge.answering.scholar.objections import Source, sources_on
from knowledge.answering.sentences import sentences
from knowledge.models import Collection
from ori.ml.chat import Chat
from ori.ml.cross_encoders import infer
from referee.arguments import answers
from referee.arguments.cues import REPLY
from referee.arguments.recorded import NEAR, Recorded, recorded_in, target_of
from referee.claims import Claim
from referee.claims.asking import Adviser
from referee.verdicts import Evidence

INSTRUCTIONS = (
    "You are given a thesis and a passage. If the passage gives a reason to think that the thesis "
    "is false, copy the sentence that best states that reason. Otherwise give an empty quote."
)
MAX_OBJECTIONS = 5
SHOWN_TO_MODEL = 5
SECONDS = 30


@dataclass(frozen=True)
class Objection:
    evidence: Evidence
    # The paper replies to it. How well is for its readers to judge.
    answered: bool
    # Where the paper replies, and where it states the objection, as offsets into its text.
    answer: tuple[int, int] | None
    raised: tuple[int, int] | None = None


class Reason(BaseModel):
    quote: str


def find_objections(
    thesis: Claim,
    text: str,
    claims: Sequence[Claim],
    collections: Sequence[Collection],
    *,
    chat: Chat | None = None,
) -> list[Objection]:
    """The surest first, each as a verbatim quotation."""
    target = target_of(thesis.text, collections)
    sources = sources_on(collections, target.view)
    found = recorded_in(sources, target, collections)
    if chat and len(found) < MAX_OBJECTIONS:
        rest = [x for x in sources if x.relevance >= NEAR and all(x is not y.source for y in found)]
        found += _proposed(thesis.text, rest[:SHOWN_TO_MODEL], chat)
    # The same work may be in the collection and in the author's own sources.
    distinct = {each.quote: each for each in found}
    adviser = Adviser(chat, answers.INSTRUCTIONS, seconds=SECONDS) if chat else None
    objections = []
    for each in list(distinct.values())[:MAX_OBJECTIONS]:
        treatment = answers.treatment_of(each.in_full, thesis, text, claims, adviser)
        evidence = Evidence.of(each.source.passage, each.quote, "objects")
        objections.append(
            Objection(evidence, treatment.answer is not None, treatment.answer, treatment.raised)
        )
    return objections


def _proposed(thesis: str, sources: Sequence[Source], chat: Chat) -> Iterator[Recorded]:
    """A model's find must be in the passage, and the entailment model must lean its way."""
    adviser = Adviser(chat, INSTRUCTIONS, seconds=SECONDS)
    for source in sources:
        passage = source.passage.text
        reply = adviser.ask(f"Thesis: {thesis}\n\nPassage: {passage}", Reason)
        words = reply.quote.strip() if reply else ""
        if len(words.split()) < 4 or (start := passage.find(words)) < 0:
            continue
        # Whole sentences, so that a "not" cannot be left off.
        whole = [x for x in sentences(passage) if x.start < start + len(words) and start < x.end]
        quote = passage[whole[0].start : whole[-1].end]
        inference = infer(quote, thesis)
        if inference.contradiction > inference.entailment and not REPLY.search(quote):
            yield Recorded(source, quote)
