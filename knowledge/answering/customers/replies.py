"""The one way that a customer is answered, by phone, by text and in the widget.

The models say how likely each entry is. What is said at each likelihood is decided here.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import DatabaseError
from django.db.models import QuerySet

from knowledge.answering.customers import signals, wording
from knowledge.answering.customers.concepts import Concept, asks_a_price, subject_of
from knowledge.answering.customers.entries import Entry
from knowledge.answering.customers.matching import Match, matches
from knowledge.models import Collection, Passage
from knowledge.retrieval.postings import words
from ori.dialogue.findings import Certainty, Found
from ori.ml.cross_encoders import CAREFUL_JUDGE, ENCODER, infer, meaning, relevance
from ori.ml.cross_encoders.runtime import exported
from ori.ml.embeddings import embedder
from ori.ml.weights import WeightsUnavailable
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

MAX_QUESTION_CHARACTERS = 300
# A wrong price does harm. Any other answer says what it is about, and so does little.
SURE_OF_PRICE, DOUBTED, WORTH_ASKING = 0.85, 0.4, 0.1
SURE, ALMOST_SURE, WORTH_SAYING = 0.7, 0.69, 0.18
# For an entry that has nothing of what the question speaks of.
WORTH_A_GUESS = 0.25
LIKE_ITS_QUESTION = 0.45
MOST_ROWS = 3


@dataclass(frozen=True)
class Told:
    found: Found = field(default_factory=Found)
    # What is said from each entry, in order.
    parts: Sequence[tuple[Entry, str]] = ()
    chance: float = 0.0
    weighed: Sequence[Match] = ()


def look_up(question: str, job: str = "", *, tenant_id: int) -> Found:
    """From the collections that are open to customers. `job` is what "it" may stand for."""
    if job and all(each.work for each in subject_of(question)):
        question = f"{job}, {question}"
    with tenant_scope(tenant_id):
        try:
            return tell(list(Collection.objects.filter(for_customers=True)), question).found
        except WeightsUnavailable as error:
            log.warning("A customer's question went unanswered: %s", error)
            return Found()


def tell(within: Sequence[Collection], question: str) -> Told:
    question = question[:MAX_QUESTION_CHARACTERS]
    weighed = matches(within, question)
    weighed.sort(key=lambda each: (_chance(question, each), each.chance), reverse=True)
    standing = [x for x in weighed if not (x.entry.row and _is_outdone(question, x, weighed))]
    for best in standing[:2]:
        if told := _tell_of(question, best, weighed):
            return told
    is_unlisted = asks_a_price(question) and has_price_list(within)
    return Told(Found(certainty=Certainty.UNLISTED) if is_unlisted else Found(), weighed=weighed)


def has_price_list(within: Sequence[Collection]) -> bool:
    return Passage.objects.filter(collection__in=within, row__prices__0__isnull=False).exists()


def warm_up() -> None:
    relevance("ready", "ready")
    embedder()
    # No database is running or migrated yet while an image is built.
    with across_tenants(), suppress(DatabaseError):
        for_customers = Collection.objects.filter(for_customers=True)
        if for_customers.exists():
            meaning("ready")
        if _have_tables(for_customers):
            infer("ready", "ready", model=CAREFUL_JUDGE)


def fetch_models_for(collection: Collection) -> None:
    """Large downloads, which no caller should wait for. Only a table needs the judge."""
    for_customers = Collection.objects.filter(pk=collection.pk, for_customers=True)
    if for_customers.exists():
        exported(ENCODER)
    if _have_tables(for_customers):
        exported(CAREFUL_JUDGE)


def _have_tables(collections: QuerySet[Collection]) -> bool:
    return Passage.objects.filter(collection__in=collections, row__isnull=False).exists()


def _chance(question: str, match: Match) -> float:
    """Code has the last word: the very wording is sure, and another job, size or thing is not."""
    entry = match.entry
    if any(words(question) == words(each) for each in [entry.about, *entry.questions]):
        return 1.0
    is_a_price = entry.has_price and asks_a_price(question)
    is_likely_row = entry.row and match.chance > DOUBTED
    if is_a_price and is_likely_row and signals.is_named_exactly(question, entry):
        return max(match.chance, SURE_OF_PRICE)
    is_other_work = (is_a_price or entry.row) and signals.conflicts(question, entry)
    # An answer with a price in it would lose the price by being called a near miss.
    may_be_doubted = is_a_price or entry.row or not entry.has_price
    if is_other_work or (may_be_doubted and signals.is_another_thing(question, entry)):
        return min(match.chance, DOUBTED if entry.has_price else ALMOST_SURE)
    # A word that is only in passing in an answer may be there in another sense.
    if entry.questions and not entry.has_price and _is_off_its_subject(question, match):
        return min(match.chance, ALMOST_SURE)
    # Two rows that both have all of the question halve each other's chance, and both are given.
    if is_a_price and is_likely_row and match.chance >= SURE and not signals.unmet(question, entry):
        return max(match.chance, SURE_OF_PRICE)
    return match.chance


def _is_off_its_subject(question: str, match: Match) -> bool:
    is_unlike = match.signals.get("heading", 1) < LIKE_ITS_QUESTION
    return is_unlike and not signals.named(question, match.entry)


def _is_outdone(question: str, match: Match, weighed: list[Match]) -> bool:
    """Whether another likely row has all that this one has of the question, and more."""
    named = signals.named(question, match.entry)
    return any(
        each.entry.row and signals.named(question, each.entry) > named
        for each in weighed
        if _chance(question, each) > DOUBTED
    )


def _has_a_rival(question: str, best: Match, weighed: list[Match]) -> bool:
    """Whether another item is likelier, or is named by a word that this one does not explain."""
    unmet = {each for each in signals.unmet(question, best.entry) if each.is_a_thing}
    return any(
        each.chance > best.chance
        or (each.chance > WORTH_ASKING and unmet & signals.named(question, each.entry))
        for each in weighed
        if each.entry.row
        and each.entry.name != best.entry.name
        and not signals.conflicts(question, each.entry)
    )


def _tell_of(question: str, best: Match, weighed: list[Match]) -> Told | None:
    entry, chance = best.entry, _chance(question, best)

    def told(certainty: Certainty, *parts: tuple[Entry, str]) -> Told | None:
        text = " ".join(dict.fromkeys(said for _, said in parts if said))
        item = wording.name_of(question, entry)
        cited = [(each, said) for each, said in parts if said]
        return Told(Found(text, certainty, item), cited, chance, weighed) if text else None

    if entry.row:
        is_sure = chance >= (SURE_OF_PRICE if entry.has_price else SURE)
        if is_sure and not _has_a_rival(question, best, weighed):
            rows = _fitting(question, best, weighed)
            return told(Certainty.SURE, *((x, wording.say_row(question, x)) for x in rows))
        if chance >= WORTH_ASKING:
            return told(Certainty.TO_CHECK, (entry, wording.say_row(question, entry)))
    elif chance >= (WORTH_SAYING if best.signals["share_met"] else WORTH_A_GUESS):
        in_full = (entry, wording.say_prose(question, entry, is_sure=True))
        if chance >= (SURE_OF_PRICE if entry.has_price else SURE):
            return told(Certainty.SURE, in_full)
        wants_its_price = entry.has_price and asks_a_price(question)
        near = "" if wants_its_price else wording.say_prose(question, entry, is_sure=False)
        if near or chance < (WORTH_ASKING if wants_its_price else DOUBTED):
            return told(Certainty.NEAR, (entry, near))
        return told(Certainty.TO_CHECK, in_full)
    return None


def _fitting(question: str, best: Match, weighed: list[Match]) -> list[Entry]:
    """The best row, and any that differ from it only in something that the question left open."""
    name, own = best.entry.name, subject_of(best.entry.about)
    unmet = set(signals.unmet(question, best.entry))
    if not signals.unasked(question, best.entry, whole=True):
        return [best.entry]

    def things(entry: Entry) -> set[Concept]:
        return {each for each in signals.named(question, entry) if not each.work}

    alike = [
        each.entry
        for each in weighed
        if each is not best
        and each.entry.row
        and (each.entry.name == name or _chance(question, each) >= SURE_OF_PRICE)
        and not signals.conflicts(question, each.entry)
        and any(x.is_among(subject_of(each.entry.about)) and not x.work for x in own)
        and set(signals.unmet(question, each.entry)) <= unmet
        and things(each.entry) >= things(best.entry)
    ]
    return sorted([best.entry, *alike][:MOST_ROWS], key=lambda each: each.passage.position)
