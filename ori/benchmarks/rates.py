"""How well freight rates are heard, and how often one is heard where there is none.

DATA_DIR holds rate.jsonl and no_rate.jsonl, with `text` and `expect` on each line.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ori.benchmarks._labelled import read_rows, share
from ori.language.hinglish import hear_rate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data_dir", type=Path)


def run(options: Namespace) -> Iterator[dict[str, object]]:
    for name in ("rate", "no_rate"):
        rows = read_rows(options.data_dir / f"{name}.jsonl")
        heard = [(hear_rate(text).rupees, expected) for text, expected in rows]
        right = sum(rupees == expected for rupees, expected in heard)
        wrong = sum(rupees not in (None, expected) for rupees, expected in heard)
        yield {
            "set": name,
            "rows": len(rows),
            "right": share(right, len(rows)),
            "unsure": len(rows) - right - wrong,
            "wrong": wrong,
        }
