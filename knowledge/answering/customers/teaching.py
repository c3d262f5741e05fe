"""Questions that Ori could not answer: noting them, grouping them and learning their answers."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from knowledge.answering.customers.concepts import subject_of
from knowledge.answering.customers.signals import likeness
from knowledge.ingestion.sources import queue_embedding
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection, Document, Unanswered
from knowledge.reading.draft import MAX_HEADING, Block, Draft, Paragraph
from knowledge.retrieval.postings import words
from ori.files.plaintext import tidy
from tenants.accounts.audit import name_of
from tenants.models import Tenant, TenantOwned

TAUGHT = "taught-answers"
# Cosines. Questions that speak of just the same things need be less alike.
ALIKE, ALIKE_IN_SUBJECT = 0.8, 0.3


@dataclass(frozen=True)
class Group:
    # The newest first.
    askings: list[Unanswered]

    @property
    def wordings(self) -> list[Unanswered]:
        return list({tuple(words(each.text)): each for each in self.askings}.values())

    @property
    def question(self) -> str:
        return as_a_question(min((each.text for each in self.askings), key=len))


def note_unanswered(asked_in: TenantOwned, question: str) -> None:
    Unanswered.objects.get_or_create(
        tenant_id=asked_in.tenant_id,
        source=name_of(type(asked_in), asked_in.pk),
        text=tidy(question)[: MAX_HEADING - 1],
        answer=None,
    )


def grouped(askings: Iterable[Unanswered]) -> list[Group]:
    """The most asked first."""
    groups: list[Group] = []
    for asking in askings:
        home = next((each for each in groups if _is_alike(asking, each.askings[0])), None)
        if home is None:
            groups.append(home := Group([]))
        home.askings.append(asking)
    return sorted(groups, key=lambda each: -len(each.askings))


@transaction.atomic
def teach(tenant: Tenant, question: str, answer: str, askings: Sequence[Unanswered]) -> None:
    [document] = keep_answers(tenant, {question: answer})
    Unanswered.objects.filter(pk__in=[each.pk for each in askings]).update(answer=document)


def keep_answers(tenant: Tenant, answers: Mapping[str, str]) -> list[Document]:
    """Each answers by its words at once. Teaching a question again replaces its answer."""
    collection, _ = Collection.objects.get_or_create(
        tenant=tenant, slug=TAUGHT, defaults={"name": "Taught answers", "for_customers": True}
    )
    drafts = {}
    for question, answer in answers.items():
        name = hashlib.sha256(" ".join(words(question)).encode()).hexdigest()[:16]
        said: list[Block] = [Paragraph(tidy(answer), is_fact=True)]
        drafts[name] = Draft(f"answer-{name}", as_a_question(question), said, is_record=True)
    saved = save_texts(collection, drafts.values())
    queue_embedding(collection)
    return [document for document, _ in saved]


def as_a_question(text: str) -> str:
    text = tidy(text).rstrip("?.! ")
    return f"{text[:1].upper()}{text[1:]}?"


def _is_alike(first: Unanswered, second: Unanswered) -> bool:
    one, other = subject_of(first.text), subject_of(second.text)
    shared = [*(x.is_among(other) for x in one), *(x.is_among(one) for x in other)]
    needed = ALIKE_IN_SUBJECT if shared and all(shared) else ALIKE
    return first.tenant_id == second.tenant_id and likeness(first.text, second.text) >= needed
