"""What each sentence of a source can do for a claim, given whose view it states."""

from collections.abc import Sequence
from enum import Enum, auto

from knowledge.answering.sentences import Sentence
from knowledge.retrieval.terms import terms
from referee.verdicts.proposition import Proposition
from referee.verdicts.reports import Report, mentions, reports_in


class Voice(Enum):
    # It can settle the claim.
    ASSERTED = auto()
    # It shows only that someone has a view on it.
    REPORTED = auto()
    # A question, or about someone other than the claim's holder.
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
        return Voice.ASSERTED if mentions(subject, claim.holder) else Voice.ASIDE
    if report and _rests_on(report, claim.text, sentence.text):
        return Voice.REPORTED
    return Voice.ASSERTED


def _rests_on(report: Report, claim: str, sentence: str) -> bool:
    """Whether the part of the sentence that bears on the claim is the reported view."""
    wanted, viewed = set(terms(claim)), set(terms(report.view))
    own = set(terms(sentence)) - viewed
    if len(wanted & viewed) <= len(wanted & own):
        return False
    # "Kant's ethics forbids lying" speaks of the holder too, which the view itself does not.
    rest = " ".join(word for word in claim.split() if viewed.isdisjoint(terms(word)))
    return not mentions(rest, report.holder)
