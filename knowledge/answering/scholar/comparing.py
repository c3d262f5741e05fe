"""A comparison: what each side holds on the subject, or that nothing says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from knowledge.answering.evidence import Collections, Finding, heading_of
from knowledge.answering.scholar.accounts import Account, accounts_of, finding_of
from knowledge.answering.scholar.defining import definitions
from knowledge.answering.scholar.names import Name
from knowledge.retrieval.search import search_words
from ori.ml.cross_encoders import relevance
from ori.ml.embeddings import Vectors, embedder

POSSESSIVE = re.compile(r"['’]s?(?: |$)")
READ = 12
# In the ranker's log odds, what each of these is worth to a quote.
HEADED = 1.5
LEADS = 1.5
ON_SUBJECT = 3.0
BESIDE_THE_OTHER = 1.5
# Cosines from the subject to a quote that lacks its words: enough to need no warning, to compete
# with such quotes if its passage is relevant, and to be shown for want of them.
NEAR, LIKELY, NEAREST = 0.35, 0.25, 0.2
RELEVANT = 1.5
# The cosine between two sides' quotes that are likely to be on one subject.
ALIKE = 0.4
WARNING = "Nothing found answers “{}” directly. The quotation for it is the nearest passage."


@dataclass(frozen=True)
class Side:
    question: str
    subject: Name | None
    scores: dict[Account, float]

    @property
    def best(self) -> Account | None:
        likely = filter(self.is_likely, self.scores)
        return max(likely, key=self.scores.__getitem__, default=None)

    def is_direct(self, account: Account, near: float = NEAR) -> bool:
        """The ranker cannot tell: it is content with the right name, as on where one was born."""
        headed = f"{heading_of(account.passage)} {account.words}"
        if not self.subject or self.subject.share_in(headed) >= 0.5:
            return True
        return _cosine(self.subject.text, account.words) >= near

    def is_likely(self, account: Account) -> bool:
        return self.is_direct(account, LIKELY if account.relevance >= RELEVANT else NEAR)

    def is_near(self, account: Account, rivals: Sequence[Account]) -> bool:
        """A source may say "flux" for "change", but then it sets the other side alongside."""
        subject, passage = self.subject, account.passage
        if not subject or subject.share_in(passage.indexed_text) >= 0.25:
            return True
        return _cosine(subject.text, account.words) >= NEAREST or any(
            each.passage.document_id == passage.document_id
            or _cosine(each.words, account.words) >= ALIKE
            for each in rivals
        )


def compare(within: Collections, things: Sequence[str], subject: str) -> list[Finding]:
    names = [Name.of(POSSESSIVE.split(each)[0], within) for each in things]
    sides = [_side(within, _completed(x, things[-1], within), subject, names) for x in things]
    findings: list[Finding] = []
    for side in sides:
        quoted = [each.evidence[0].words for each in findings if each.evidence]
        findings.append(_finding(side, [each for each in sides if each is not side], quoted))
    return findings


def _completed(thing: str, last: str, within: Collections) -> str:
    """The whole name, for the "act" of "act and rule utilitarianism"."""
    if len(thing.split()) >= len(last.split()):
        return thing
    longer = f"{thing} {last.split()[-1]}"
    is_said = (longer.lower() in hit.passage.text.lower() for hit in search_words(within, longer))
    return longer if any(is_said) else thing


def _side(within: Collections, thing: str, subject: str, names: Sequence[Name]) -> Side:
    # The side in "Hume's fork" is Hume, and its subject is the fork.
    owner, *owned = POSSESSIVE.split(thing, maxsplit=1)
    name, subject = Name.of(owner, within), subject or "".join(owned)
    if not subject:
        return Side(f"What is {name.text}?", None, definitions(within, name))
    about, question = Name.of(subject, within), f"What did {name.text} say about {subject}?"
    others = [each for each in names if not each.is_in(name.text)]

    def promise(each: Account) -> float:
        opening = " ".join(each.sentence.split()[:12])
        leads = name.is_in(opening) and not any(x.is_in(each.sentence) for x in others)
        is_headed = name.is_in(heading_of(each.passage))
        on_subject = about.share_in(each.words)
        return each.relevance / 2 + HEADED * is_headed + LEADS * leads + ON_SUBJECT * on_subject

    found = accounts_of(within, name, question, query=f"{name.text} {about.text}")
    read = sorted(found, key=promise, reverse=True)[:READ]
    return Side(question, about, {x: promise(x) + relevance(question, x.words) / 2 for x in read})


def _finding(side: Side, others: Sequence[Side], quoted: Sequence[str]) -> Finding:
    def preference(account: Account) -> tuple[bool, float]:
        """A document that treats of both sides is likely to set them out on the same terms."""
        gaps = [
            max(other.scores.values()) - theirs
            for other in others
            for each, theirs in other.scores.items()
            if each.passage.document_id == account.passage.document_id
        ]
        beside = max(BESIDE_THE_OTHER - min(gaps, default=BESIDE_THE_OTHER), 0)
        is_new = not any(account.sentence in each for each in quoted)
        return is_new, side.scores[account] + beside

    ranked = sorted(side.scores, key=preference, reverse=True)
    rivals = [best for each in others if (best := each.best)]
    usable = list(filter(side.is_likely, ranked))
    usable = usable or [each for each in ranked if rivals and side.is_near(each, rivals)]
    warning = WARNING.format(side.question) if usable and not side.is_direct(usable[0]) else ""
    return replace(finding_of(side.question, usable), warning=warning)


def _cosine(one: str, other: str) -> float:
    return float(_vector(one) @ _vector(other))


@lru_cache(maxsize=256)
def _vector(text: str) -> Vectors:
    return np.asarray(embedder().embed([text])[0])
