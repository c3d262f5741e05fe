"""The paper's text cut into paragraphs, and each paragraph into claims and what lies between."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.models import Claim

PARAGRAPH = re.compile(r"[^\n]+")
HEADING = "# "


@dataclass(frozen=True)
class Run:
    text: str
    claim: Claim | None = None
    # False for the rest of a claim that began in an earlier paragraph.
    opens: bool = False


@dataclass(frozen=True)
class Block:
    runs: list[Run]
    is_heading: bool

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def claims(self) -> list[Claim]:
        return [run.claim for run in self.runs if run.claim and run.opens]


def lay_out(text: str, claims: Sequence[Claim], title: str = "") -> list[Block]:
    """The claims are in order and do not overlap. A heading that repeats the title is left out."""
    blocks = []
    for line in PARAGRAPH.finditer(text):
        is_heading = line[0].startswith(HEADING)
        start = line.start() + len(HEADING) * is_heading
        blocks.append(Block(list(_runs(text, start, line.end(), claims)), is_heading))
    repeats_title = blocks and blocks[0].text == title and not blocks[0].claims
    return blocks[1:] if repeats_title else blocks


def _runs(text: str, start: int, end: int, claims: Sequence[Claim]) -> Iterator[Run]:
    at = start
    for claim in claims:
        if claim.start < end and claim.end > start:
            if claim.start > at:
                yield Run(text[at : claim.start])
            begins, at = max(claim.start, at), min(claim.end, end)
            yield Run(text[begins:at], claim, opens=claim.start >= start)
    if at < end:
        yield Run(text[at:end])
