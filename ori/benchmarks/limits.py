"""What ten times the input costs each reader and parser, as a ratio of CPU time.

Each gets text of its usual kind, and then awkward text: one mark or word over and over, which is
what makes a pattern backtrack or a loop go back over its work.
"""

import gc
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from django.core.management import CommandError

from ori.benchmarks._documents import DOCUMENTS, Document
from ori.benchmarks._parsers import PARSERS, Parser

Input = TypeVar("Input")

AWKWARD = [
    *" \n\t.,-(<[{\"'*$\\1a", "a ", "a\n", "a\n\n", "1 ", "1,", "a.", "a-", "A, ", "no ", "one ",
    "not ", "and ", "monday ", "do sau ", "at ", "[^a", "<b>",
]  # fmt: skip
# Anything quicker is timed again, and the least time is kept.
STEADY_S = 0.02
# A ratio between two times shorter than this says more about the clock than about the parser.
NOTICEABLE_S = 0.001


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*PARSERS, *DOCUMENTS]))


def run(options: Namespace) -> Iterator[Mapping[str, object]]:
    if unknown := set(options.names) - {*PARSERS, *DOCUMENTS}:
        raise CommandError(f"There is no parser called {min(unknown)}. --help lists them.")
    for name, parser in PARSERS.items():
        if name in (options.names or PARSERS):
            usual, ms = growth(parser, parser.usual)
            awkward = [(*growth(parser, unit), unit) for unit in AWKWARD]
            noticed = [each for each in awkward if each[1] > 1000 * NOTICEABLE_S] or awkward
            worst, worst_ms, unit = max(noticed)
            yield {
                "parser": name,
                "size": f"{parser.size:,} characters",
                "usual": usual,
                "usual_ms": ms,
                "worst": worst,
                "worst_ms": worst_ms,
                "worst_text": repr(unit),
            }
    for name, document in DOCUMENTS.items():
        if name in (options.names or DOCUMENTS):
            usual, ms = _document_growth(document)
            size = f"{document.size:,} {document.unit}"
            yield {"parser": name, "size": size, "usual": usual, "usual_ms": ms}


def _document_growth(document: Document) -> tuple[float, float]:
    small, large = document.write(document.size), document.write(10 * document.size)
    return _ratio(document.read, lambda _: small, lambda _: large)


def growth(parser: Parser, unit: str) -> tuple[float, float]:
    """The ratio, and the milliseconds that the larger text took."""

    before, after = ("", "") if unit == parser.usual else ("So ", "x?")

    def text(size: int, trial: int) -> str:
        # No two trials are alike, or a cache would answer the second.
        units = (unit.replace("#", str(n)) for n in range(size // len(unit)))
        return f"{parser.opening}{before}{''.join(units)}{after}{' ' * trial}"

    return _ratio(parser.read, partial(text, parser.size), partial(text, 10 * parser.size))


def _ratio(
    read: Callable[[Input], object], small: Callable[[int], Input], large: Callable[[int], Input]
) -> tuple[float, float]:
    less, more = _seconds(read, small, at_least=3), _seconds(read, large, at_least=2)
    return round(more / less, 1), round(1000 * more, 1)


def _seconds(
    read: Callable[[Input], object], given: Callable[[int], Input], *, at_least: int
) -> float:
    times: list[float] = []
    for trial in range(5):
        if trial >= at_least and sum(times) > STEADY_S:
            break
        data = given(trial)
        gc.disable()
        start = time.thread_time()
        read(data)
        times.append(time.thread_time() - start)
        gc.enable()
    return min(times)
