"""What Ori proposes from a business's website, field by field.

Each folder is a site, with an `expected.yaml` of what its owner would enter. The sites that ship
with Ori are made up, model-written and model-labelled.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

import yaml

from knowledge.ingestion.web import Absent, Page
from knowledge.reading.money import AMOUNT
from knowledge.retrieval.postings import words
from knowledge.website.background import propose
from knowledge.website.findings import Proposal
from ori.booking.hours import read_hours, write_hours

SITES = Path(__file__).with_name("sites")
SINGLE = ("name", "trades", "time_zone", "hours", "call_out_fee")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, nargs="?", default=SITES, help="a folder of sites")
    add("--misses", action="store_true", help="print what was missed or wrongly proposed")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for site in sorted(each.parent for each in options.folder.glob("*/expected.yaml")):
        for field, (wanted, given) in compared(site).items():
            totals[field].update(wanted=len(wanted), given=len(given), right=len(wanted & given))
            if options.misses and wanted != given:
                missed, extra = sorted(wanted - given), sorted(given - wanted)
                yield {"site": site.name, "field": field, "missed": missed, "extra": extra}
    yield {
        field: f"{count['right']} of {count['wanted']}"
        + ("" if field in SINGLE else f", and {count['given'] - count['right']} wrong")
        for field, count in totals.items()
    }


def compared(site: Path) -> dict[str, tuple[set[str], set[str]]]:
    """For each field, what is expected and what is proposed."""
    expected = yaml.safe_load((site / "expected.yaml").read_text(encoding="utf-8"))
    wanted = _comparable(expected)
    given = _comparable(_written(propose("https://site.example/", partial(_from_disk, site))))
    return {field: (wanted[field], given[field]) for field in wanted}


def _from_disk(site: Path, url: str, wanted: object) -> Page:
    path = site / unquote(urlsplit(url).path).lstrip("/")
    path = path / "index.html" if path.is_dir() else path
    if not path.is_file():
        raise Absent("there is no such page")
    return Page(url, path.read_bytes(), path.suffix, "")


def _written(proposal: Proposal) -> dict[str, Any]:
    found = {field: getattr(proposal, field) for field in (*SINGLE, "area")}
    return {field: each.value for field, each in found.items() if each} | {
        "hours": write_hours(proposal.hours.value if proposal.hours else ()),
        "services": [each.value.name for each in proposal.services],
        "answers": {each.value.question: each.value.answer for each in proposal.answers},
        "prices": {each.value.item: each.value.price for each in proposal.prices},
    }


def _comparable(written: dict[str, Any]) -> dict[str, set[str]]:
    """Case and punctuation do not count, and nor does a zone's name if its clocks agree."""
    zone = written.get("time_zone")
    seasons = [datetime(2027, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7) if zone]
    return {
        "name": {_plain(written.get("name", ""))},
        "trades": {" ".join(sorted(written.get("trades", [])))},
        "time_zone": {" ".join(f"{each:%z}" for each in seasons)},
        "hours": {write_hours(read_hours(written.get("hours", "")))},
        "call_out_fee": {written.get("call_out_fee", "")},
        "area": {_plain(str(each)) for each in written.get("area", [])},
        "services": set(map(_plain, written.get("services", []))),
        "answers": {_plain(" ".join(each)) for each in written.get("answers", {}).items()},
        "prices": {
            " ".join([_plain(item), *AMOUNT.findall(price)])
            for item, price in written.get("prices", {}).items()
        },
    }


def _plain(text: str) -> str:
    return " ".join(words(text.replace("&", "and")))
