"""What is fuzzed. A target takes any text, and may raise nothing: refusals are caught inside it."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from django.core.signing import BadSignature
from pydantic import ValidationError

from calls.loads import sheets
from calls.studio.messages import from_page
from calls.telephony import relay
from calls.telephony.exotel import stream
from calls.telephony.exotel.dialect import Dialect
from calls.widget.consumers import without_private_candidates
from ori.benchmarks._parsers import CALLER, FILE, PARSERS, PROSE, Parser
from ori.dialogue import events
from ori.files.plaintext import Unreadable
from outreach.customer_lists.numbers import read_number
from referee.arguments import reconstruct, theses
from referee.claims import split_claims
from referee.drafts.reading import parse
from tests.fuzz.documents import FILES, KINDS, vocabulary
from tests.ori.dialogue.phone import UP_TO_READ_BACK, Phone

ROOT = Path(__file__).parents[2]
START = json.dumps(
    {
        "start": {
            "stream_sid": "a",
            "call_sid": "b",
            "callSid": "b",
            "customParameters": {"token": "a:b"},
        }
    }
)


@cache
def _state_after(turns, spoken):
    phone = Phone(spoken=spoken)
    for text in UP_TO_READ_BACK[:turns]:
        phone.say(text)
    return phone.state


def call(text):
    """The text's length picks the question that it answers, and | parts its utterances."""
    phone = Phone()
    phone.state = _state_after(len(text) % 6, len(text) % 12 > 5)
    for said in text.split("|")[:4]:
        phone.feed(events.Said(said))


def paper(text):
    try:
        text = parse(text.encode(), "a.md").text
    except Unreadable:
        return
    claims = split_claims(text)
    assert all(0 <= claim.start < claim.end <= len(text) for claim in claims)
    theses(text, claims, reconstruct(text, claims))


def cell(text):
    readers = sheets.read_rupees, sheets.read_tonnes, sheets.read_phone, sheets.read_answer
    for read in (*readers, partial(read_number, region="CA")):
        with suppress(Unreadable):
            read(text)


def studio_socket(text):
    with suppress(ValidationError):
        from_page.validate_json(text)
    without_private_candidates(text)


def carrier_socket(text):
    messages = iter([{"text": text}, {}] * 2)

    async def receive():
        return next(messages, {})

    for await_start in (relay._await_start, stream._await_start):
        with suppress(BadSignature, ValueError):
            asyncio.run(await_start(receive))
    with suppress(ValueError):
        Dialect("a").inward(text)


TARGETS = {
    **PARSERS,
    **FILES,
    "scenarios": replace(
        PARSERS["scenarios"],
        usual="name: a\nopening: &o Hi\nanswers: {name: [*o]}\nbusy: [2027-03-01/2027-03-02]\n",
    ),
    "claims": Parser(paper, PROSE, FILE),
    "call": Parser(call, CALLER),
    "cell": Parser(cell, "Rs. 1,20,000/- 12.5 MT +1 416 555 0142"),
    "studio socket": Parser(studio_socket, '{"type": "say", "text": "a=candidate:1 1 u 1 ::1"}'),
    "carrier socket": Parser(carrier_socket, START),
}
# Where a target's words are found. Coverage cannot see into a regular expression.
SOURCES = {
    "consent": "ori/dialogue/readers/consent*.py",
    "when": "ori/language/when/*.py",
    "phone": "ori/language/phones.py",
    "urgency": "ori/dialogue/readers/urgency.py",
    "optout": "ori/dialogue/readers/optout*.py",
    "name": "ori/language/names/parsing.py",
    "address": "ori/language/places/addresses.py",
    **dict.fromkeys(["rate", "signs", "terms", "pronounce"], "ori/language/hin*/*.py"),
    "gate": "ori/language/gate/*.py",
    "spreadsheet": "ori/files/spreadsheets.py",
    "cell": "calls/loads/sheets.py",
    "source": "knowledge/reading/*.py",
    "paper": "referee/drafts/*.py",
    "claims": "referee/[ca][lr]*/*.py",
    "scenarios": "calls/simulation/scenario.py",
    "studio socket": "calls/studio/messages.py",
    "carrier socket": "calls/telephony/exotel/*.py",
}
ODD_WORDS = """0 1 12 31st 99 230 2:30 24:60 0/0 2027-02-30 9999-12-31 1e999 ² ½ ① ٣ ९ İ ß ŉ ﬁ
    \u0301 one twenty hundred thousand oh double half point
    | \\ \\begin{ } <table> <td> [^1] $ &a *a"""
ODD = [*ODD_WORDS.split(), "9" * 30, "\n\n", *"\n\x0c\x85\u2028", '"media": {"payload": "AA=="}']


@cache
def words_for(name):
    if name in KINDS:
        return vocabulary(KINDS[name])
    pattern = SOURCES.get(name.partition(".")[0], "ori/language/*.py")
    source = "".join(path.read_text() for path in sorted(ROOT.glob(pattern)))
    quoted = " ".join(re.findall(r'""".*?"""|"[^"\n]*"', source, re.S))
    return sorted(set(re.findall(r"[\w\u0900-\u097f']+", re.sub(r"\\\w", " ", quoted))))
