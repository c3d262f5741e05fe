"""An entry as a sentence or two. A price is never parted from its item or its conditions."""

import re
from collections.abc import Sequence

from django.utils.text import capfirst

from knowledge.answering.customers.concepts import concepts, subject_of
from knowledge.answering.customers.entries import Entry
from knowledge.answering.customers.signals import needed_heading
from knowledge.answering.quoting import YES_OR_NO, best_sentence, quote
from knowledge.answering.sentences import sentences
from knowledge.models import Passage
from knowledge.reading.money import AMOUNT, BARE_NUMBER, NO_FIGURE
from ori.language.spoken import say_list

MAX_CHARACTERS = 320
LONGEST_DETAIL = 120
# Excerpts, links and markup mean nothing when read out.
UNSPEAKABLE = re.compile(r"https?://|www\.|[…|\[\]{}\\_=`]")
FINISHED = re.compile(r"[.!?]\W*$")
BARE_YES_OR_NO = re.compile(rf"{YES_OR_NO.pattern}(?:,? (?:we|you|it) \w+(?: not|'t)?)?[.!]", re.I)
# A label that says only that its column holds prices, or remarks.
PLAIN_LABEL = re.compile(
    r"(?:(?:our|the|price|cost|fee|rate|charge|amount|note|detail|description|comment|remark)s?\b"
    r"|\(?(?:USD|CAD)\)?|\W)*",
    re.I,
)
DAY = re.compile(r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:\w*day|s|rs)?s?\b")
TIME_OF_WEEK = re.compile(r"\b(weekday|weekend|evening|night|holiday)s?\b", re.I)
AN_ORDER = re.compile(r"[A-Z][a-z]+(?<!ing)(?<!ion) an? ")
NUMBERING = re.compile(r"^(?:Q?\d{1,2}|[QA])[.):] ")
PRICE_WORD = re.compile(r"\s*\b(?:price|cost)s?\b", re.I)


def name_of(question: str, entry: Entry) -> str:
    """With the name of its table, where the item alone would not show that it was understood."""
    if entry.row is None:
        # Nothing names the item of a price in a sentence but the rest of that sentence.
        priced = next((x.text for x in sentences(entry.text) if AMOUNT.search(x.text)), "")
        has_one_price = entry.questions and len(AMOUNT.findall(entry.text)) == 1
        return (
            NUMBERING.sub("", entry.about) if has_one_price else AMOUNT.sub("a set amount", priced)
        ).rstrip("?.")
    heading = needed_heading(entry, subject_of(question))
    return _plain(f"{entry.about} ({heading.rstrip(':')})" if heading else entry.about)


def say_row(question: str, entry: Entry) -> str:
    assert entry.row
    name = name_of(question, entry)
    if AN_ORDER.match(name):
        name = f"To {name[0].lower()}{name[1:]}"
    prices = [_priced(*each) for each in _asked_for(question, entry, entry.row.prices)]
    details = [
        _ended(capfirst(text) if PLAIN_LABEL.fullmatch(label) else f"{label}: {text}")
        for label, text in entry.row.details
        if (len(text) <= LONGEST_DETAIL or not prices) and not UNSPEAKABLE.search(text)
    ]
    if not prices:
        return _plain(" ".join([f"{name}:", *details])) if details else ""
    return _plain(" ".join([_ended(f"{name} is {say_list(prices, 'and')}"), *details]))


def say_prose(question: str, entry: Entry, *, is_sure: bool) -> str:
    """The business's own words. A near miss says what it is about, and leaves out any price."""
    words = NUMBERING.sub("", _excerpt(question, entry))
    said = [each.text for each in sentences(words) if not UNSPEAKABLE.search(each.text)]
    if not is_sure:
        said = [text for text in said if not AMOUNT.search(text)]
    asked = entry.questions[0] if entry.questions else ""
    if said and said[0].endswith("?"):
        asked = said.pop(0)
    said = [_ended(text) for text in said if not text.endswith("?")]
    # A yes was written for its own question, which may be the opposite of the one asked.
    if len(said) > 1 and BARE_YES_OR_NO.fullmatch(said[0]) and not _leans(said[1]):
        said.pop(0)
    if not said:
        return ""
    text = _plain(" ".join(said))
    stands_alone = not _leans(said[0]) and (not AMOUNT.search(text) or _names_it(text, entry))
    if is_sure and stands_alone:
        return text
    topic = (
        f"the question “{NUMBERING.sub('', asked).rstrip('?')}”" if asked else f"“{entry.about}”"
    )
    return f"On {topic}: {text}" if is_sure else f"The closest I have is on {topic}: {text}"


def _excerpt(question: str, entry: Entry) -> str:
    if len(entry.text) <= MAX_CHARACTERS:
        return entry.text
    span = best_sentence(question, Passage(text=entry.text, path=[entry.about]))
    return quote(entry.text, span, characters=MAX_CHARACTERS)


def _leans(sentence: str) -> bool:
    """Whether it makes sense only after its question."""
    is_fragment = len(sentence.split()) < 5 or bool(re.match(r"(?:only|about)\b", sentence, re.I))
    return is_fragment or bool(YES_OR_NO.match(sentence)) or sentences(sentence)[0].leans_back


def _names_it(text: str, entry: Entry) -> bool:
    return not entry.questions or any(x.is_among(concepts(text)) for x in subject_of(entry.about))


def _asked_for(
    question: str, entry: Entry, prices: Sequence[tuple[str, str]]
) -> Sequence[tuple[str, str]]:
    """All of them, unless the question names one column's condition in full, as a weekend."""
    asked = tuple(x for x in subject_of(question) if not x.is_among(concepts(entry.about)))
    labels = [subject_of(label) for label, _ in prices]
    named = [bool(label) and all(x.is_among(asked) for x in label) for label in labels]
    # An add-on's column is shorter than a whole price's, and means nothing without it.
    is_a_choice = all(labels) and not any(text.startswith("+") for _, text in prices)
    if is_a_choice and any(named):
        return [price for price, is_named in zip(prices, named, strict=True) if is_named]
    return prices


def _priced(label: str, text: str) -> str:
    if NO_FIGURE.match(text) or (text[:1].isupper() and text[1:2].islower()):
        text = text[0].lower() + text[1:]
    if PLAIN_LABEL.fullmatch(label):
        return text
    label = PRICE_WORD.sub("", label).strip()
    if label[1:2].islower() and not DAY.match(label):
        label = label[0].lower() + label[1:]
    if re.match(r"from\b|starting\b", label) and (AMOUNT.match(text) or BARE_NUMBER.match(text)):
        return f"{label} {text}"
    if TIME_OF_WEEK.match(label) or DAY.match(label):
        return f"{text} on {TIME_OF_WEEK.sub(lambda time: f'{time[1].lower()}s', label)}"
    is_a_phrase = re.match(r"(?:per|for|with|each|on|at|in|if|after|before)\b|\w+ed$|\(", label)
    return f"{text} {label}" if is_a_phrase else f"{text} for {label}"


def _ended(text: str) -> str:
    """A fact may have no full stop, and would run into Ori's next sentence."""
    return text if FINISHED.search(text) else f"{text.rstrip(':;,')}."


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[*†‡]", "", text).split())
