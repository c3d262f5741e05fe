"""How well consent, dates and times are understood, on labelled sentences.

DATA_DIR holds consent.jsonl and when.jsonl, with `text` and `expect` on each line. Every third row
is also reported apart, as a check on rules that were written from the others.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from ori.benchmarks._labelled import Row, read_rows, share
from ori.dialogue.readers.consent import hear_consent
from ori.language.when import hear_when

LABELLED_ON = datetime(2019, 3, 1, 9, tzinfo=UTC)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data_dir", type=Path)


def run(options: Namespace) -> Iterator[dict[str, object]]:
    for name, score in (("consent", _score_consent), ("when", _score_when)):
        rows = read_rows(options.data_dir / f"{name}.jsonl")
        for split, part in (("all", rows), ("held out", rows[2::3])):
            yield {"set": name, "split": split, "rows": len(part)} | score(part)


def _score_consent(rows: list[Row]) -> dict[str, object]:
    labels = Counter(expected for _, expected in rows)
    heard = Counter((expected, str(hear_consent(text))) for text, expected in rows)
    return {
        "yes_understood": share(heard["yes", "yes"], labels["yes"]),
        "no_understood": share(heard["no", "no"], labels["no"]),
        "no_taken_as_yes": heard["no", "yes"],
        "yes_taken_as_no": heard["yes", "no"],
    }


def _score_when(rows: list[Row]) -> dict[str, object]:
    outcomes = Counter(_outcome(text, expected) for text, expected in rows)
    return {name: share(outcomes[name], len(rows)) for name in ("right", "unsure", "wrong")}


def _outcome(text: str, expected: dict[str, str]) -> str:
    when = hear_when(text, LABELLED_ON)
    heard = {"date": when.date and str(when.date), "time": when.time and f"{when.time:%H:%M}"}
    if any(heard[field] not in (None, label) for field, label in expected.items()):
        return "wrong"
    return "right" if all(heard[field] for field in expected) else "unsure"
