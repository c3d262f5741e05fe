from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.answering.sentences import sentences
from knowledge.models import Collection
from knowledge.retrieval.search import search
from ori.chat import Chat
from referee.claims import Claim
from referee.verdicts import Evidence


@dataclass(frozen=True)
class Objection:
    evidence: Evidence
    answered: bool
    # Where the paper replies, as offsets into its text.
    answer: tuple[int, int] | None


def find_objections(
    thesis: Claim,
    text: str,
    claims: Sequence[Claim],
    collections: Sequence[Collection],
    *,
    chat: Chat | None = None,
) -> list[Objection]:
    return [
        Objection(
            Evidence(
                quote=each.text,
                stance="objects",
                document=hit.passage.document.name,
                title=hit.passage.document.title,
                section=hit.passage.section,
                url=hit.passage.url,
                passage_id=hit.passage.pk,
            ),
            False,
            None,
        )
        for hit in search(collections, thesis.text, limit=3)
        for each in sentences(hit.passage.text)
        if "object" in each.text
    ]
