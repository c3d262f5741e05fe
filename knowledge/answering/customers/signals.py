"""Signs that an entry is what a question asks about. More of any one is always better."""

import re
from functools import lru_cache
from math import log

from knowledge.answering.customers.concepts import (
    Concept,
    Concepts,
    asks_a_price,
    concepts,
    focus_of,
    head_of,
    in_words_of,
    other_words,
    subject_of,
    without_places,
)
from knowledge.answering.customers.entries import Entry
from knowledge.answering.sentences import sentences
from knowledge.retrieval.postings import words
from ori.ml.cross_encoders import CAREFUL_JUDGE, infer, meaning, relevance
from ori.ml.embeddings import Vectors, embedder

Signals = dict[str, float]

MOST_SENTENCES = 6
MOST_WORDS = 12
MOST_CHARACTERS = 300
INSTALLING = {"work:install", "work:replace"}
# Work that a price list leaves unsaid.
EVERYDAY = {*INSTALLING, "work:repair"}


@lru_cache(maxsize=8192)
def _vector(text: str) -> Vectors:
    vector: Vectors = embedder().embed([text])[0]
    return vector


@lru_cache(maxsize=8192)
def _meaning(text: str) -> Vectors:
    return meaning(text)


def likeness(first: str, second: str) -> float:
    return float(_vector(first) @ _vector(second))


def unmet(question: str, entry: Entry) -> list[Concept]:
    """What the question speaks of and the entry does not."""
    written = concepts(" . ".join([*entry.headings, *entry.wordings, entry.text]))
    return [each for each in subject_of(question) if not each.is_among(written)]


def named(question: str, entry: Entry) -> set[Concept]:
    """What the question speaks of that is in the entry's own name."""
    return {each for each in subject_of(question) if each.is_among(concepts(entry.about))}


def unasked(question: str, entry: Entry, *, whole: bool = False) -> list[Concept]:
    """What the entry's name speaks of and the question does not."""
    own = subject_of(entry.about if whole else entry.name)
    return [each for each in own if not each.is_among(concepts(question))]


def conflicts(question: str, entry: Entry) -> bool:
    """Whether they name different kinds of work, as fixing and replacing are, or sizes."""
    asked = subject_of(question)
    own = concepts(entry.about if entry.row else f"{entry.about} {entry.text}")
    wanted, offered = _work(subject_of(focus_of(question))), _work(own)
    if entry.row and not offered:
        # A "Dishwasher" under "Installation" is installed, but "Repairs" heads all sorts of work.
        above = [*entry.headings[1:][-1:], *(label for label, _ in entry.row.prices)]
        offered = _work(concepts(" . ".join(above))) & INSTALLING
    sizes, listed = (
        {each.written for each in side if each.written.isdigit()}
        for side in (asked, concepts(entry.name))
    )
    return any(a and b and a.isdisjoint(b) for a, b in [(wanted, offered), (sizes, listed)])


def is_named_exactly(question: str, entry: Entry) -> bool:
    """Whether each speaks of all that the other does."""
    is_whole = not (unmet(question, entry) or unasked(question, entry, whole=True))
    return is_whole and bool(named(question, entry)) and not conflicts(question, entry)


def is_another_thing(question: str, entry: Entry) -> bool:
    """Whether the entry lacks the thing asked about, or has something else in place of a part."""
    lacks = [x for x in unmet(without_places(focus_of(question)), entry) if x.is_a_thing]
    if entry.row is None:
        return not set(lacks).isdisjoint(head_of(question))
    # "Upright piano" is no price for tuning one, nor "Clean and check" for only checking.
    others = unasked(question, entry) if _work(subject_of(question)) else []
    odd = [*unmet(focus_of(question), entry), *others]
    if any(each.work and each.work.isdisjoint(EVERYDAY) for each in odd):
        return True
    is_swapped = any(each.is_a_thing for each in unasked(question, entry))
    if is_swapped and not head_of(question):  # "A new one" is of whatever led up to it.
        lacks = [each for each in unmet(question, entry) if each.is_a_thing]
    return bool(lacks) and (is_swapped or not set(lacks).isdisjoint(head_of(question)))


def closeness(question: str, entry: Entry) -> float:
    """A quick score, to choose the entries that are worth a slower look."""
    asked = subject_of(question)
    own = subject_of(entry.about if entry.row else f"{entry.about} {entry.text}")
    shared = sum(each.is_among(own) for each in asked) / max(len(asked), 1)
    if entry.row:
        near = likeness(_written(asked), entry.about) - len(unasked(question, entry)) / 20
        return near + (shared - len(unmet(question, entry)) / max(len(asked), 1)) / 3
    wordings = [*entry.questions, f"{entry.about} {entry.text}" if entry.questions else entry.text]
    return _nearest(question, wordings) + shared / 3


def fitness(question: str, entry: Entry) -> float:
    """Closeness, with the second opinion of a model that knows more words."""
    text = f"How much is {entry.about}?" if entry.row else f"{entry.about} {entry.text}"
    return (
        float(_meaning(question) @ _meaning(text[:MOST_CHARACTERS]))
        + closeness(question, entry) / 2
    )


def _kinship(word: Concept, others: Concepts) -> float:
    """How near a word comes to one of the others, as "staircase" does to "stairs"."""
    return max((float(_meaning(word.written) @ _meaning(x.written)) for x in others), default=0)


def of_row(question: str, entry: Entry) -> Signals:
    asked, own = subject_of(question), subject_of(entry.about)
    missing = unmet(without_places(focus_of(question)), entry)
    is_price = asks_a_price(question)
    item = _as_asked(entry, asked)
    restated = f"How much is {item}?" if is_price else f"Do you do {item}?"
    whole = infer(question, restated, model=CAREFUL_JUDGE)
    # What leads up to a question can name its subject, but can also distract the judge.
    core = f"{in_words_of(without_places(focus_of(question)), entry.about)}?"
    alone = whole if words(core) == words(question) else infer(core, restated, model=CAREFUL_JUDGE)
    return {
        "suits": is_price == entry.has_price,
        "shares_a_thing": any(each.is_among(own) for each in asked if not each.work),
        "no_conflict": not conflicts(question, entry),
        "all_met": not any(each.work or each.is_a_thing for each in missing),
        "kinship": min((_kinship(x, own) for x in missing[:MOST_WORDS] if x.is_a_thing), default=1),
        "fitness": fitness(question, entry),
        "follows": log(max(whole.entailment, alone.entailment)),
        "consistent": -log(min(whole.contradiction, alone.contradiction)),
        "both_consistent": -log(max(whole.contradiction, alone.contradiction)),
    }


def of_prose(question: str, entry: Entry) -> Signals:
    focus = focus_of(question)
    asked, missing = subject_of(focus), unmet(focus, entry)
    said = [each.text for each in sentences(entry.text)[:MOST_SENTENCES]]
    is_price, whole = asks_a_price(question), f"{entry.about} {entry.text}"
    return {
        "asks_no_price": not is_price,
        "no_unasked_price": is_price or not entry.has_price,
        "suits": not is_price or entry.has_price or asks_a_price(whole) or "free" in whole.lower(),
        "relevance": relevance(question, whole),
        "fitness": fitness(question, entry),
        "heading": _nearest(question, entry.questions or [entry.about, *said]),
        "sentence": _nearest(question, said),
        "has_that_price": is_price and entry.has_price and bool(asked) and not missing,
        "share_met": 1 - len(missing) / len(asked) if asked else 0,
        "work_met": not (is_price and any(each.work for each in missing)),
    }


def _nearest(question: str, texts: list[str]) -> float:
    askings = {question, focus_of(question)}
    if usual := other_words(question):
        askings.add(f"{_written(subject_of(question))} {usual}")
    return max((likeness(asking, text) for asking in askings for text in texts), default=0)


def _work(found: Concepts) -> set[str]:
    return {kind for each in found for kind in each.work}


def _written(found: Concepts) -> str:
    return " ".join(each.written for each in found[:MOST_WORDS])


def _as_asked(entry: Entry, asked: Concepts) -> str:
    """The item, with its table's name where that says something that the question does."""
    # "Prophylaxis (cleaning)" is better known by what is in its brackets.
    gloss = re.search(r" \((?!per )[^\d()]+\)", entry.about)
    is_all_asked = all(each.is_among(asked) for each in subject_of(entry.about))
    item = entry.about if is_all_asked else entry.name + (gloss[0] if gloss else "")
    item = item[0].lower() + item[1:]
    return f"{item} ({heading.lower()})" if (heading := needed_heading(entry, asked)) else item


def needed_heading(entry: Entry, asked: Concepts) -> str:
    beyond = [each for each in asked if not each.is_among(concepts(entry.about))]
    headings = entry.headings[1:] or entry.headings
    return next(
        (text for text in reversed(headings) if any(x.is_among(concepts(text)) for x in beyond)), ""
    )
