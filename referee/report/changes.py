"""What a revision changed: its claims, their verdicts, and the objections that it answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from knowledge.retrieval.postings import terms
from referee.models import Claim, Objection
from referee.report.contents import Report

# Of two claims' terms, the share in common from which one is taken for a rewording of the other.
REWORDED_FROM = 0.5


@dataclass(frozen=True)
class Pair:
    before: Claim
    after: Claim

    @property
    def is_reworded(self) -> bool:
        return _wording(self.before) != _wording(self.after)

    @property
    def has_new_verdict(self) -> bool:
        both = self.before.verdict and self.after.verdict
        return bool(both) and self.before.verdict != self.after.verdict

    @property
    def edits(self) -> list[tuple[str, str]]:
        """Runs of words, each "kept", "cut" or "put"."""
        old, new = self.before.statement.split(), self.after.statement.split()
        runs = []
        for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            runs += (
                [("kept", new[k:m])] if tag == "equal" else [("cut", old[i:j]), ("put", new[k:m])]
            )
        return [(kind, " ".join(words)) for kind, words in runs if words]


class Changes:
    def __init__(self, before: Report, after: Report) -> None:
        self.before, self.after = before, after
        pairs = sorted(_pairs(before.claims, after.claims), key=lambda pair: pair.after.number)
        self.changed = [pair for pair in pairs if pair.is_reworded or pair.has_new_verdict]
        self.kept = len(pairs) - len(self.changed)
        paired = {claim.pk for pair in pairs for claim in (pair.before, pair.after)}
        self.added = [each for each in after.claims if each.pk not in paired]
        # Until its claims have been found, a revision would seem to have lost them all.
        is_split = after.paper.stage != after.paper.Stage.CLAIMS
        self.removed = [each for each in before.claims if is_split and each.pk not in paired]

    @classmethod
    def of(cls, report: Report) -> "Changes | None":
        previous = report.paper.previous
        return cls(Report(previous), report) if previous else None

    @cached_property
    def now_answered(self) -> list[Objection]:
        were_open = {each.quotation.quote for each in self.before.unanswered}
        answered = [each for each in self.after.objections if each.answered]
        return [each for each in answered if each.quotation.quote in were_open]

    @property
    def counts(self) -> list[tuple[Claim.Verdict, int, int]]:
        both = zip(self.before.counts, self.after.counts, strict=True)
        return [(old.verdict, old.total, new.total) for old, new in both]

    @property
    def summary(self) -> str:
        return (
            f"Claims since version {self.before.paper.version}: {len(self.changed)} changed, "
            f"{len(self.added)} new, {len(self.removed)} removed, {self.kept} the same."
        )


def _wording(claim: Claim) -> tuple[str, str]:
    return claim.text, claim.attributed_to


def _pairs(before: Sequence[Claim], after: Sequence[Claim]) -> Iterator[Pair]:
    """The closest first, wherever they have moved to."""
    old, new = dict(enumerate(before)), dict(enumerate(after))
    places: dict[tuple[str, str], list[int]] = {}
    for index, claim in old.items():
        places.setdefault(_wording(claim), []).append(index)
    for index, claim in enumerate(after):
        if same := places.get(_wording(claim)):
            yield Pair(old.pop(same.pop(0)), new.pop(index))

    old_terms = {i: set(terms(claim.text)) for i, claim in old.items()}
    new_terms = {j: set(terms(claim.text)) for j, claim in new.items()}
    close = [
        (-share, i, j)
        for i, one in old_terms.items()
        for j, other in new_terms.items()
        if (share := 2 * len(one & other) / max(len(one) + len(other), 1)) >= REWORDED_FROM
    ]
    for _, i, j in sorted(close):
        if i in old and j in new:
            yield Pair(old.pop(i), new.pop(j))
