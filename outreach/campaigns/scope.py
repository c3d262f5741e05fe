"""The first check on a prospect's reply: subjects that only a person may take up."""

from collections.abc import Iterable, Sequence

from knowledge.answering.sentences import sentences
from ori.dialogue.readers.classifier import Lesson, Topic, classify
from ori.language.words import spaced

SUBJECTS = (
    *("legal", "complaint", "billing", "negotiation"),
    *("another_deal", "personal", "instructions"),
)
# Low, since fetching a person for nothing costs little.
LIKELY = 0.4


def out_of_scope(text: str, keywords: Iterable[str] = (), lessons: Sequence[Lesson] = ()) -> str:
    """The subject that puts it out of scope, or "". `keywords` are the campaign's own."""
    # Each sentence is read too, so that a friendly opening does not hide a threat.
    for said in [text, *(each.text for each in sentences(text))]:
        odds = classify(Topic.PROSPECT, said, lessons)
        if odds.of(*SUBJECTS) >= LIKELY:
            return max(SUBJECTS, key=odds.__getitem__).replace("_", " ")
    words = f" {spaced(text)} "
    return next((word for word in keywords if spaced(word) and f" {spaced(word)} " in words), "")
