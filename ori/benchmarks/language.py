"""How well consent, dates and times are understood, on labelled sentences.

DATA_DIR holds consent.jsonl and when.jsonl, with `text` and `expect` on each line. Every third row
is also reported apart, as a check on rules that were written from the others.
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ori.language.consent import hear_consent
from ori.language.when import hear_when

Row = tuple[str, Any]
LABELLED_ON = datetime(2019, 3, 1, 9, tzinfo=UTC)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data_dir", type=Path)


def run(options: Namespace) -> Iterator[dict[str, object]]:
    for name, score in (("consent", _score_consent), ("when", _score_when)):
        rows = _read(options.data_dir / f"{name}.jsonl")
        for split, part in (("all", rows), ("held out", rows[2::3])):
            yield {"set": name, "split": split, "rows": len(part)} | score(part)


def _read(path: Path) -> list[Row]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        return [(row["text"], row["expect"]) for row in map(json.loads, filter(str.strip, lines))]
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise CommandError(
            f"{path} must be JSON lines with `text` and `expect`: {error}"
        ) from error


def _score_consent(rows: list[Row]) -> dict[str, object]:
    labels = Counter(expected for _, expected in rows)
    heard = Counter((expected, str(hear_consent(text))) for text, expected in rows)
    return {
        "yes_understood": _share(heard["yes", "yes"], labels["yes"]),
        "no_understood": _share(heard["no", "no"], labels["no"]),
        "no_taken_as_yes": heard["no", "yes"],
        "yes_taken_as_no": heard["yes", "no"],
    }


def _score_when(rows: list[Row]) -> dict[str, object]:
    outcomes = Counter(_outcome(text, expected) for text, expected in rows)
    return {name: _share(outcomes[name], len(rows)) for name in ("right", "unsure", "wrong")}


def _outcome(text: str, expected: dict[str, str]) -> str:
    when = hear_when(text, LABELLED_ON)
    heard = {"date": when.date and str(when.date), "time": when.time and f"{when.time:%H:%M}"}
    if any(heard[field] not in (None, label) for field, label in expected.items()):
        return "wrong"
    return "right" if all(heard[field] for field in expected) else "unsure"


def _share(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
