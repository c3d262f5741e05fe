"""How well a list of judgements matches the known verdicts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from referee.benchmarks._cases import Case
from referee.verdicts import Judgement, Verdict

Judged = Sequence[tuple[Case, Judgement]]

BINS = 10


def confusion(judged: Judged) -> dict[str, dict[str, int]]:
    """For each kind of claim, how many got each verdict."""
    counts = Counter((case.kind, judgement.verdict) for case, judgement in judged)
    return {
        kind: {verdict.value: counts[kind, verdict] for verdict in Verdict}
        for kind in sorted({kind for kind, _ in counts})
    }


def macro_f1(judged: Judged) -> float:
    def f1(verdict: Verdict) -> float:
        due = [verdict in case.right for case, _ in judged]
        given = [judgement.verdict == verdict for _, judgement in judged]
        both = sum(a and b for a, b in zip(due, given, strict=True))
        return 2 * both / max(sum(due) + sum(given), 1)

    return round(fmean(map(f1, Verdict)), 3)


def false_called_supported(judged: Judged) -> float | None:
    false = [each for case, each in judged if Verdict.CONTRADICTED in case.right]
    return _share([each.verdict == Verdict.SUPPORTED for each in false])


def wrong(judged: Judged, verdicts: Sequence[Verdict] = tuple(Verdict)) -> float | None:
    """Of the claims that got one of these verdicts, the share that should not have."""
    return _share(
        [each.verdict not in case.right for case, each in judged if each.verdict in verdicts]
    )


def calibration_error(judged: Judged) -> float:
    """The mean gap between confidence and being right, over equal bands of confidence."""
    gaps: dict[int, float] = defaultdict(float)
    for case, each in judged:
        band = min(int(each.confidence * BINS), BINS - 1)
        gaps[band] += each.confidence - (each.verdict in case.right)
    return round(sum(map(abs, gaps.values())) / len(judged), 3)


def _share(flags: Sequence[bool]) -> float | None:
    return round(fmean(flags), 3) if flags else None
