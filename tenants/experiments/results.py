"""An experiment's figures, and what may honestly be said of them."""

from dataclasses import dataclass

from django.db.models import Count, Window
from django.db.models.functions import RowNumber

from tenants.experiments.lifecycle import METRICS, label_of
from tenants.experiments.statistics import Analysis, Finding, Interval, Tally, analyse, leads_of
from tenants.models.experiments import Experiment, Exposure, Metric, Outcome


@dataclass
class Row:
    letter: str
    label: str
    tally: Tally
    rate: Interval | None
    others: dict[Metric, Interval | None]
    # How far the leading variant is ahead of this one, once there is a verdict.
    behind: Interval | None = None


@dataclass(frozen=True)
class Results:
    rows: list[Row]
    analysis: Analysis
    headline: str
    detail: str


def results_of(experiment: Experiment) -> Results:
    people, successes = _counts(experiment)
    rows = []
    for index, variant in enumerate(experiment.variants.all()):
        tallies = {
            metric: Tally(people.get(variant.pk, 0), successes.get((variant.pk, metric), 0))
            for metric in METRICS[experiment.kind]
        }
        judged = tallies.pop(Metric(experiment.metric))
        others = {metric: tally.rate() for metric, tally in tallies.items()}
        label = label_of(experiment.kind, variant.value)
        rows.append(Row(chr(ord("A") + index), label, judged, judged.rate(), others))
    analysis = analyse([row.tally for row in rows], experiment.sample)
    best = max(rows, key=lambda row: row.tally.successes)
    if analysis.p is not None:
        leads = leads_of(rows.index(best), [row.tally for row in rows])
        for row, lead in zip(rows, leads, strict=True):
            row.behind = None if row is best else lead
    return Results(rows, analysis, *_verdict(experiment, analysis.finding, rows, best))


def _counts(experiment: Experiment) -> tuple[dict[int, int], dict[tuple[int, str], int]]:
    """Only each variant's first people count, so waiting longer gives chance no second try."""
    turn = Window(RowNumber(), partition_by="variant", order_by="pk")
    first = experiment.exposures.annotate(turn=turn).filter(turn__lte=experiment.sample)
    people = Exposure.objects.filter(pk__in=first).values_list("variant")
    outcomes = Outcome.objects.filter(exposure__in=first).values_list("exposure__variant", "metric")
    return dict(people.annotate(Count("pk"))), {
        (variant, metric): count for variant, metric, count in outcomes.annotate(Count("pk"))
    }


def _verdict(
    experiment: Experiment, finding: Finding, rows: list[Row], best: Row
) -> tuple[str, str]:
    if finding is Finding.TOO_FEW_PEOPLE:
        fewest = min(row.tally.people for row in rows)
        return "Too little data to say", (
            f"Each variant needs {experiment.sample:,} people, and the smallest has {fewest:,}. "
            + (
                "It was stopped before then."
                if experiment.stopped_at
                else "A lead now may be luck."
            )
        )
    if finding is Finding.TOO_FEW_OUTCOMES:
        return "Too little data to say", (
            "Nearly everyone did the same thing, so the variants cannot be told apart. "
            "Run it again with more people."
        )
    if finding is Finding.NO_DIFFERENCE:
        return "No difference was found", (
            "Such gaps often arise by chance. The intervals show how large a real one could be."
        )
    close = [row.letter for row in rows if row.behind and row.behind.low <= 0]
    if close:
        return "The variants differ, with no single winner", (
            f"{best.letter} leads, but cannot be told apart from {' or '.join(close)}."
        )
    return (
        f"Variant {best.letter} did best",
        "Its lead over each of the others is unlikely to be chance.",
    )
