"""Oversized inputs, and small ones that stand for enormous ones."""

import gzip
import io
import json
import resource
import struct
import tempfile
import zipfile
import zlib
from datetime import UTC, timedelta
from functools import cache
from pathlib import Path

import psutil

from calls.management.commands.transcribe import as_phoned
from calls.simulation.scenario import ScenarioError, parse_scenarios
from knowledge.ingestion.links import sitemap_entries
from knowledge.reading.formats import read
from ori.benchmarks._documents import calendar, pdf, word, workbook
from ori.benchmarks._parsers import NOW
from ori.files.plaintext import Unreadable
from ori.files.spreadsheets import read_table
from referee.drafts import UnusableDraft, read_draft
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.ical import read_calendar
from tenants.scheduling.slots import Span

MB = 2**20
HEADROOM = 300 * MB
LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@cache
def deflated(megabytes):
    """That many megabytes of spaces, without compressing them all."""
    packer = zlib.compressobj()
    first, again = (packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + again * (megabytes - 1)


def repacked(data, part, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if name == part else source.read(name))
    return file.getvalue()


def claiming(data, size):
    """An archive whose last member says that it unpacks to this size."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def docx_with(elements):
    body = b"<w:body>" + elements
    return repacked(word(1), "word/document.xml", lambda xml: xml.replace(b"<w:body>", body))


def source(name, data):
    raise read(name, data)[0]


def sheet(data):
    read_table(data, {"name": ["name"]}, required=["name"])


def busy(data):
    read_calendar([data], Span(NOW, NOW + timedelta(days=14)), UTC)


def wav(rate, megabytes):
    size = megabytes * MB
    header = struct.pack(
        "<4sI8sIHHIIHH4sI",
        b"RIFF",
        size + 36,
        b"WAVEfmt ",
        16,
        1,
        1,
        rate,
        rate,
        1,
        8,
        b"data",
        size,
    )
    with tempfile.NamedTemporaryFile() as file:
        file.write(header)
        file.truncate(len(header) + size)
        as_phoned(Path(file.name))


# Each input, and words of its refusal.
BOMBS = {
    "large source": (lambda: source("a.txt", bytes(51 * MB)), "limit is 50 MB"),
    "large paper": (lambda: read_draft(bytes(21 * MB), "a.pdf"), "limit is 20 MB"),
    "long paper": (lambda: read_draft(b"word " * 30_001, "a.txt"), "30,000 words"),
    "large sheet": (lambda: sheet(bytes(11 * MB)), "limit is 10 MB"),
    "long sheet": (lambda: sheet(b"name\n" + b"a\n" * 50_001), "50,000 rows"),
    "docx zip": (lambda: source("a.docx", claiming(word(1), 2**31)), "over 200 MB"),
    "docx tree": (
        lambda: read_draft(docx_with(b"<a/> " * 6 * MB), "a.docx"),
        "too large once unpacked",
    ),
    "deep docx": (
        lambda: source("a.docx", docx_with(b"<a>" * 5000 + b"</a>" * 5000)),
        "nested too deeply",
    ),
    "xlsx zip": (lambda: sheet(claiming(workbook(1), 2**31)), "100 MB unzipped"),
    "pdf pages": (lambda: read_draft(pdf(151), "a.pdf"), "over 150 pages"),
    "pdf stream": (
        lambda: source("a.pdf", pdf(1, zlib.compress(b" " * 21 * MB), b"/FlateDecode")),
        "page 1 unpacks to over 20 MB",
    ),
    "pdf stream in a stream": (
        lambda: read_draft(pdf(1, zlib.compress(deflated(8000)), b"/FlateDecode" * 2), "a.pdf"),
        "too large once unpacked",
    ),
    "wide table": (
        lambda: source(
            "a.html", b"<table><tr><th>Item<th>%s%s" % (b"a" * 200_000, b"<tr><td>x<td>1" * 10_000)
        ),
        "too large once unpacked",
    ),
    "deep html": (lambda: source("a.html", b"<div>" * 20_000 + b"a"), "nested too deeply"),
    "deep json": (lambda: source("a.jsonl", b'{"a":' * 100_000), "line 1 is nested too deeply"),
    "deep latex": (lambda: read_draft(b"{ " * 50_000, "a.tex"), "nested too deeply"),
    "yaml aliases": (lambda: source("a.yaml", LAUGHS.encode()), "aliases repeat"),
    "yaml loop": (lambda: source("a.yaml", b"a: &a [*a]"), "aliases repeat"),
    "yaml nesting": (lambda: source("a.yaml", b"[" * 100_000), "over 50 deep"),
    "scenario aliases": (lambda: parse_scenarios(LAUGHS, "a"), "aliases repeat"),
    "scenario nesting": (lambda: parse_scenarios("[" * 100_000, "a"), "over 50 deep"),
    "gzip sitemap": (
        lambda: sitemap_entries(gzip.compress(b"")[:10] + deflated(2000)[2:], "a"),
        "unpacks to over 50 MB",
    ),
    "calendar that never falls": (
        lambda: busy(calendar(50, "FREQ=HOURLY;BYSETPOS=2;BYMINUTE=0")),
        "too many events",
    ),
    "long recording": (lambda: wav(8000, 1000), "Longer than 30 minutes"),
    "dense recording": (lambda: wav(600_000, 1000), "48 kHz or less"),
}


def try_each():
    """Under a memory cap, which readers inherit. Prints what each sender is told."""
    process = psutil.Process()
    # A library's own thread would meet the cap, or the exit, at a moment of its own choosing.
    assert process.num_threads() == 1
    cap = process.memory_info().vms + HEADROOM
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    told = {}
    for name, (attempt, _) in BOMBS.items():
        try:
            attempt()
        except (
            Unreadable,
            UnusableDraft,
            ScenarioError,
            CalendarUnavailable,
            ValueError,
        ) as refusal:
            told[name] = str(refusal)
    print(json.dumps(told, indent=1))
