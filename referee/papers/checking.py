"""Checks a paper in short steps. Each is saved whole or not at all, so any may be run again.

The rows say what comes next. No lock on them is held while a model is at work.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property, partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from knowledge.models import Collection, Passage
from ori.ml.weights import WeightsUnavailable
from referee import claims as splitting
from referee.arguments import find_objections, reconstruct, theses
from referee.models import Argument, Claim, Objection, Paper, Quotation, Upload
from referee.papers.bibliography import bibliography_of
from referee.verdicts import Evidence, judge
from tenants.business.chat import chat_for

Stage = Paper.Stage
# Writes what a step has worked out, and gives the stage that follows.
Save = Callable[[], Stage]

MAX_ATTEMPTS = 3
KEEPS_FAILING = f"One step of the check stopped short {MAX_ATTEMPTS} times."
NO_SOURCES = "There is nothing left to check it against. Upload it again with other sources."
NO_MODELS = "The models that check papers could not be downloaded."
REUSED = ["verdict", "contested", "confidence", "evidence"]


class SourceGone(Exception):
    """A passage was deleted while it was being quoted."""


def collections_for(paper: Paper) -> list[Collection]:
    shared = Collection.objects.filter(pk=paper.collection_id or 0).first()
    own = bibliography_of(paper.owner) if paper.uses_own_sources else None
    return [each for each in (shared, own) if each and each.passage_count]


def _stop(paper: Paper, problem: str) -> None:
    Paper.objects.filter(pk=paper.pk).update(stage=Stage.FAILED, problem=problem)


def take_step(paper: Paper) -> None:
    """The caller holds the paper's working lock, and has just read the row."""
    if paper.attempts >= MAX_ATTEMPTS:
        return _stop(paper, KEEPS_FAILING)
    if not (collections := collections_for(paper)):
        return _stop(paper, NO_SOURCES)
    row = Paper.objects.filter(pk=paper.pk)
    row.update(attempts=F("attempts") + 1, touched_at=timezone.now())
    try:
        save = _Step(paper, collections).work()
    except WeightsUnavailable:
        return _stop(paper, NO_MODELS)
    with transaction.atomic():
        # The paper may have been deleted meanwhile, or sent back to an earlier stage.
        if row.select_for_update().filter(stage=paper.stage).values_list("pk").first():
            row.update(stage=save(), attempts=0, touched_at=timezone.now())
    return None


class _Step:
    def __init__(self, paper: Paper, collections: Sequence[Collection]) -> None:
        self.paper, self.collections = paper, collections
        self.chat = chat_for(paper.tenant)
        self.new = {"tenant_id": paper.tenant_id, "paper": paper}

    def work(self) -> Save:
        return {
            Stage.CLAIMS: self.split,
            Stage.VERDICTS: self.judge_next,
            Stage.ARGUMENTS: self.reconstruct,
            Stage.OBJECTIONS: self.object_to_next,
        }[Stage(self.paper.stage)]()

    @cached_property
    def basis(self) -> str:
        sources = [f"{each.pk}@{each.revision}" for each in self.collections]
        return " ".join([*sources, "chat" if self.chat else "local"])

    @cached_property
    def claims(self) -> list[splitting.Claim]:
        fields = ["text", "start", "end", "section", "attributed_to"]
        return [splitting.Claim(**each) for each in self.paper.claims.values(*fields)]

    def split(self) -> Save:
        found = splitting.split_claims(self.paper.text, chat=self.chat)

        def save() -> Stage:
            Claim.objects.bulk_create(
                Claim(
                    **self.new,
                    number=number,
                    text=each.text,
                    start=each.start,
                    end=each.end,
                    section=each.section,
                    attributed_to=each.attributed_to,
                )
                for number, each in enumerate(found, start=1)
            )
            return Stage.VERDICTS

        return save

    def judge_next(self) -> Save:
        unjudged = self.paper.claims.filter(verdict="")
        if not (claim := unjudged.first()):
            return lambda: Stage.VERDICTS if unjudged.exists() else Stage.ARGUMENTS
        earlier = self._earlier(claim)
        if earlier and earlier.basis == self.basis:
            reused = {name: getattr(earlier, name) for name in REUSED}
            return partial(self._save_verdict, claim, earlier, **reused)
        found = judge(
            claim.text, self.collections, chat=self.chat, attributed_to=claim.attributed_to
        )
        return partial(
            self._save_verdict,
            claim,
            earlier,
            verdict=found.verdict,
            contested=found.contested,
            confidence=found.confidence,
            evidence=[each.model_dump() for each in _quotations(found.evidence)],
        )

    def _earlier(self, claim: Claim) -> Claim | None:
        """The same claim in the version before."""
        return Claim.objects.filter(
            paper__series=self.paper.series,
            paper__version=self.paper.version - 1,
            text=claim.text,
            attributed_to=claim.attributed_to,
        ).first()

    def _save_verdict(self, claim: Claim, earlier: Claim | None, **judged: object) -> Stage:
        for name, value in judged.items():
            setattr(claim, name, value)
        _require_passages(claim.quotations)
        if earlier and earlier.verdict == claim.verdict and not claim.disputed_as:
            claim.disputed_as, claim.dispute_reason = earlier.disputed_as, earlier.dispute_reason
        if claim.disputed_as == claim.verdict:
            claim.disputed_as = claim.dispute_reason = ""
        claim.basis = self.basis
        claim.save()
        return Stage.VERDICTS

    def reconstruct(self) -> Save:
        text, rows = self.paper.text, self.paper.claims
        if rows.filter(is_thesis=True).exists() or self.paper.arguments.exists():
            return lambda: Stage.OBJECTIONS
        found = reconstruct(text, self.claims, chat=self.chat)
        main = theses(text, self.claims, found)

        def save() -> Stage:
            Argument.objects.bulk_create(
                Argument(
                    **self.new,
                    premises=[index + 1 for index in each.premises],
                    conclusion=each.conclusion + 1,
                )
                for each in found
            )
            rows.filter(number__in=[index + 1 for index in main]).update(is_thesis=True)
            return Stage.OBJECTIONS

        return save

    def object_to_next(self) -> Save:
        if not (
            thesis := self.paper.claims.filter(is_thesis=True, objections_sought=False).first()
        ):
            return lambda: Stage.DONE
        text, claims = self.paper.text, self.claims
        found = find_objections(
            claims[thesis.number - 1], text, claims, self.collections, chat=self.chat
        )
        quotations = _quotations(each.evidence for each in found)

        def save() -> Stage:
            _require_passages(quotations)
            self.paper.objections.filter(thesis=thesis.number).delete()
            Objection.objects.bulk_create(
                Objection(
                    **self.new,
                    thesis=thesis.number,
                    evidence=quotation.model_dump(),
                    answered=each.answered,
                    answer=text[slice(*span)] if (span := each.answer or each.raised) else "",
                )
                for each, quotation in zip(found, quotations, strict=True)
            )
            thesis.objections_sought = True
            thesis.save(update_fields=["objections_sought"])
            return Stage.OBJECTIONS

        return save


def _quotations(evidence: Iterable[Evidence]) -> list[Quotation]:
    quotations = [Quotation.model_validate(asdict(each)) for each in evidence]
    passages = _require_passages(quotations)
    for each in quotations:
        each.upload_id = Upload.id_behind(passages[each.passage_id].document)
    return quotations


def _require_passages(quotations: Sequence[Quotation]) -> dict[int, Passage]:
    wanted = {each.passage_id for each in quotations}
    passages = Passage.objects.select_related("document").in_bulk(wanted)
    if passages.keys() != wanted:
        raise SourceGone
    return passages
