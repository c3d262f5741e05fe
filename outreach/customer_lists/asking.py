"""Asking, on a page or at the command line, whether a column means "do not contact"."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from outreach.customer_lists.refusals import Answers, Marks

EXAMPLES = 3
ADVICE = "Give --obey COLUMN or --ignore COLUMN for each."
_CHOICES = {"obey": True, "ignore": False}


def add_options(parser: ArgumentParser) -> None:
    for name, verb in (("--obey", "means"), ("--ignore", "does not mean")):
        about = f'a doubtful column that {verb} "do not contact"'
        parser.add_argument(name, action="append", default=[], metavar="COLUMN", help=about)


def from_options(options: Mapping[str, Any]) -> Answers:
    """A column given under both is obeyed."""
    return {x.casefold(): _CHOICES[name] for name in ("ignore", "obey") for x in options[name]}


def from_form(posted: Mapping[str, Any], questions: Mapping[str, list[Marks]]) -> Answers:
    given = {x: posted.get(f"column-{i}", "") for i, x in enumerate(questions)}
    return {heading: _CHOICES[said] for heading, said in given.items() if said in _CHOICES}


def for_page(questions: Mapping[str, list[Marks]], answers: Answers) -> list[dict[str, Any]]:
    return [
        {
            "heading": heading,
            "answer": answers.get(heading),
            "count": len(rows),
            "examples": [(each, each.doubts[heading]) for each in rows[:EXAMPLES]],
        }
        for heading, rows in questions.items()
    ]
