"""How often an ordinary text is taken for an opt-out, or held for a person to read.

DATA_DIR holds no_optout.jsonl, with `text` and `expect` on each line.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from ori.benchmarks._labelled import read_rows, share
from ori.dialogue.readers.optout import hear_optout


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("--show", action="store_true", help="list the texts that were not passed")


def run(options: Namespace) -> Iterator[Mapping[str, object]]:
    heard = [
        (text, hear_optout(text)) for text, _ in read_rows(options.data_dir / "no_optout.jsonl")
    ]
    if options.show:
        yield from ({"value": value, "text": text} for text, value in heard if value is not False)
    counts = Counter(value for _, value in heard)
    yield {
        "rows": len(heard),
        "flagged": share(counts[True], len(heard)),
        "unsure": share(counts[None], len(heard)),
    }
