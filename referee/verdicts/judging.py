from collections.abc import Sequence

from knowledge.answering.sentences import sentences
from knowledge.models import Collection
from knowledge.retrieval.search import search
from knowledge.retrieval.terms import terms
from ori.chat import Chat
from ori.cross_encoders import infer
from referee.verdicts.judgement import Evidence, Judgement, Verdict


def judge(claim: str, collections: Sequence[Collection], *, chat: Chat | None = None) -> Judgement:
    wanted = set(terms(claim))
    for hit in search(collections, claim, limit=2):
        texts = [each.text for each in sentences(hit.passage.text)]
        quote = max(texts, key=lambda text: len(wanted.intersection(terms(text))))
        found = infer(quote, claim)
        if found.entailment > 0.6:
            evidence = Evidence.of(hit.passage, quote, "supports")
            return Judgement(Verdict.SUPPORTED, False, found.entailment, (evidence,))
        if found.contradiction > 0.9 and hit.score > 0.4:
            evidence = Evidence.of(hit.passage, quote, "contradicts")
            return Judgement(Verdict.CONTRADICTED, False, found.contradiction, (evidence,))
    return Judgement(Verdict.NOT_ADDRESSED, False, 0.5, ())
