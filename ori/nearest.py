"""Which of several labels a sentence is closest to, when one is clearly closest."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from ori.embeddings import Vectors, embedder

Label = TypeVar("Label", bound=Hashable)


def nearest(
    text: str, examples: Mapping[Label, Sequence[str]], *, floor: float, margin: float
) -> Label | None:
    """The label whose best example has a cosine of `floor` or more and leads by `margin`."""
    (vector,) = embedder().embed([text])
    scores = {
        label: float((_embedded(tuple(sentences)) @ vector).max())
        for label, sentences in examples.items()
    }
    best = max(scores, key=scores.__getitem__)
    runner_up = max((score for label, score in scores.items() if label != best), default=0.0)
    return best if scores[best] >= max(floor, runner_up + margin) else None


@lru_cache(maxsize=256)
def _embedded(sentences: tuple[str, ...]) -> Vectors:
    return embedder().embed(sentences)
