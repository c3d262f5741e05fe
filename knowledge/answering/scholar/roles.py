"""What a source's sentence is doing, learned from `examples/stances/` and `examples/terms/`."""

from functools import lru_cache

from knowledge.answering.scholar.learning import Labeller, examples, fitted


@lru_cache(maxsize=4096)
def objects(sentence: str) -> float:
    """The chance that it raises an objection, and does not answer one or only set a view out."""
    return _stances().odds(sentence)["objection"]


def defines(sentence: str) -> float:
    """The chance that it says what "X" means, and does not merely mention it."""
    return _terms().odds(sentence)["defines"]


def _labeller(topic: str) -> Labeller:
    pairs = [(line, label) for label, lines in examples(topic).items() for line in lines]
    return Labeller(*zip(*pairs, strict=True))


@fitted("stances")
def _stances() -> Labeller:
    return _labeller("stances")


@fitted("terms")
def _terms() -> Labeller:
    return _labeller("terms")
