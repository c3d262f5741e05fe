"""A paper's findings, gathered once for a page, an export or the chat."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from referee.models import Claim, Objection, Paper
from referee.report.layout import Block, lay_out

Verdict = Claim.Verdict


@dataclass(frozen=True)
class Count:
    verdict: Verdict
    asserted: int
    attributed: int

    @property
    def total(self) -> int:
        return self.asserted + self.attributed


@dataclass(frozen=True)
class Reconstruction:
    premises: list[Claim]
    conclusion: Claim

    @property
    def standing(self) -> str:
        """How the premises fare. Whether the conclusion follows from them is not checked."""
        if not all(each.verdict for each in self.premises):
            return "Its premises are being checked."
        if against := self._given(Verdict.CONTRADICTED):
            return f"The sources contradict {against}."
        if open_ := self._given(Verdict.NOT_ADDRESSED):
            return f"It rests on {open_}, which the sources do not settle."
        if any(each.contested for each in self.premises):
            return "The sources support every premise, though they disagree among themselves."
        return "The sources support every premise."

    def _given(self, verdict: Verdict) -> str:
        return naming([each for each in self.premises if each.verdict == verdict])


@dataclass(frozen=True)
class Thesis:
    """Claims that meet the same objections, as the restatements of one thesis do."""

    claims: list[Claim]
    objections: list[Objection]

    @property
    def named(self) -> str:
        return naming(self.claims)


def naming(claims: list[Claim]) -> str:
    """As in "claims 2, 5 and 6"."""
    if len(claims) < 2:
        return "".join(f"claim {each.number}" for each in claims)
    *most, last = (str(each.number) for each in claims)
    return f"claims {', '.join(most)} and {last}"


class Report:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.claims = list(paper.claims.all())
        self.numbered = {each.number: each for each in self.claims}

    @cached_property
    def blocks(self) -> list[Block]:
        return lay_out(self.paper.text, self.claims, self.paper.title)

    @cached_property
    def counts(self) -> list[Count]:
        seen = Counter((each.verdict, bool(each.attributed_to)) for each in self.claims)
        return [Count(each, seen[each, False], seen[each, True]) for each in Verdict]

    @property
    def judged(self) -> int:
        return sum(each.total for each in self.counts)

    def given(self, verdict: Verdict) -> list[Claim]:
        return [each for each in self.claims if each.verdict == verdict]

    @property
    def contested(self) -> list[Claim]:
        return [each for each in self.claims if each.contested]

    @cached_property
    def arguments(self) -> list[Reconstruction]:
        return [
            Reconstruction(
                [self.numbered[n] for n in each.premises], self.numbered[each.conclusion]
            )
            for each in self.paper.arguments.all()
        ]

    @cached_property
    def objections(self) -> list[Objection]:
        """Each once, however many theses it is against. One answer to it is enough."""
        distinct: dict[str, Objection] = {}
        for each in self._objections:
            first = distinct.setdefault(each.quotation.quote, each)
            if each.answered and not first.answered:
                distinct[each.quotation.quote] = each
        return list(distinct.values())

    @cached_property
    def _objections(self) -> list[Objection]:
        return list(self.paper.objections.all())

    def against(self, claim: Claim) -> list[Objection]:
        quotes = {each.quotation.quote for each in self._objections if each.thesis == claim.number}
        return [each for each in self.objections if each.quotation.quote in quotes]

    @property
    def unanswered(self) -> list[Objection]:
        return [each for each in self.objections if not each.answered]

    @cached_property
    def theses(self) -> list[Thesis]:
        grouped: dict[tuple[Objection, ...], list[Claim]] = {}
        for claim in self.claims:
            if claim.is_thesis:
                grouped.setdefault(tuple(self.against(claim)), []).append(claim)
        return [Thesis(claims, list(objections)) for objections, claims in grouped.items()]
