"""What each sentence of a source can do for a claim, given whose view it states."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from knowledge.answering.sentences import Sentence
from knowledge.retrieval.postings import terms
from referee.verdicts.proposition import Proposition
from referee.verdicts.reports import (
    Report,
    are_rivals,
    mentions,
    names_of,
    reports_in,
    supposition_in,
)

SUBJECT_WORDS = 4
CONDITIONAL = re.compile(r"\b(?:if|unless|when|whenever|whether)\b", re.I)


class Voice(Enum):
    # It can settle the claim.
    ASSERTED = auto()
    # It shows only that someone has a view on it.
    REPORTED = auto()
    # A question, a supposition, or about someone other than the claim's holder.
    ASIDE = auto()


def voices(claim: Proposition, sentences: Sequence[Sentence]) -> dict[Sentence, Voice]:
    return {
        sentence: _voice(claim, sentence, report)
        for sentence, report in zip(sentences, reports_in(sentences), strict=True)
    }


def _voice(claim: Proposition, sentence: Sentence, report: Report | None) -> Voice:
    if sentence.is_question:
        return Voice.ASIDE
    if claim.is_anyones:
        return Voice.ASSERTED
    if claim.holder:
        # What someone holds is settled by what is said of them, not by whether they are right.
        subject = report.holder if report else sentence.text
        is_theirs = mentions(subject, claim.holder) and not are_rivals(subject, claim.holder)
        return Voice.ASSERTED if is_theirs else Voice.ASIDE
    if report and _rests_on(report.view, claim.text, sentence.text):
        return Voice.ASSERTED if _names_the_holder(claim.text, report) else Voice.REPORTED
    supposed = supposition_in(sentence.text)
    if _rests_on(supposed, claim.text, sentence.text) and not CONDITIONAL.search(claim.text):
        return Voice.ASIDE
    return Voice.ASSERTED


def _rests_on(part: str, claim: str, sentence: str) -> bool:
    """Whether this part of the sentence has more to do with the claim than the rest has."""
    wanted, inside = set(terms(claim)), set(terms(part))
    return len(wanted & inside) > len(wanted & set(terms(sentence)) - inside)


def _names_the_holder(claim: str, report: Report) -> bool:
    """As "Kant's ethics forbids lying" does. Words that are in the view itself do not count."""
    viewed = set(terms(report.view))
    rest = [word for word in claim.split() if viewed.isdisjoint(terms(word))]
    # Past the subject, "determinism" is a topic and does not stand for "determinists".
    subject = [word for word in claim.split()[:SUBJECT_WORDS] if word in rest]
    is_named = not names_of(report.holder).isdisjoint(terms(" ".join(rest)))
    return is_named or mentions(" ".join(subject), report.holder)
