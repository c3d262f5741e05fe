"""The report as Markdown. An author's or a source's words stay text in it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from referee.models import Claim, Quotation
from referee.report.changes import Changes
from referee.report.contents import Report
from referee.verdicts import judgement

MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]")
OPENS_A_LIST = re.compile(r"^(\d+(?=[.)] )|(?=[-+] ))")


def as_markdown(report: Report) -> str:
    parts = [_summary, _changes, _claims, _arguments, _objections, _paper]
    return "\n\n".join(block for part in parts for block in part(report)) + "\n"


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _paragraph(text: str) -> str:
    return OPENS_A_LIST.sub(r"\1\\", text)


def _summary(report: Report) -> Iterator[str]:
    paper = report.paper
    yield f"# Report on “{_plain(paper.title)}”"
    yield f"Version {paper.version}, checked against {_plain(paper.checked_against)}."
    if paper.stage != paper.Stage.DONE:
        yield f"**Unfinished:** {report.judged} of {len(report.claims)} claims have a verdict."
    rows = [
        f"| {each.verdict.label} | {each.asserted} | {each.attributed} |" for each in report.counts
    ]
    yield "\n".join(["| Verdict | Asserted | Attributed |", "|---|--:|--:|", *rows])
    yield f"**How often verdicts are wrong.** {judgement.SUMMARY}"


def _changes(report: Report) -> Iterator[str]:
    if changes := Changes.of(report):
        yield from ["## Changes", changes.summary]
        lines = [
            *(f"- Was {_line(each.before)} Now {_line(each.after)}" for each in changes.changed),
            *(f"- New: {_line(each)}" for each in changes.added),
            *(f"- Removed: {_line(each)}" for each in changes.removed),
            *(f"- Now answered: {_plain(each.quotation.quote)}" for each in changes.now_answered),
        ]
        yield from filter(None, ["\n".join(lines)])


def _verdict(claim: Claim) -> str:
    return (claim.get_verdict_display() or "Not checked yet") + ", contested" * claim.contested


def _line(claim: Claim) -> str:
    return f"claim {claim.number} ({_verdict(claim).lower()}): {_plain(claim.statement)}"


def _quoted(quotation: Quotation) -> str:
    place = _plain(quotation.place)
    if quotation.link:
        place = f"[{place}]({quote(quotation.link, safe=':/?#=&%+@,;')})"
    return f"> {_paragraph(_plain(quotation.quote))}\n>\n> {quotation.bearing}: {place}"


def _claims(report: Report) -> Iterator[str]:
    yield "## Claims"
    for claim in report.claims:
        yield f"### {claim.number}. {_verdict(claim)}"
        yield _paragraph(_plain(claim.statement))
        about = [
            _plain(claim.whose),
            claim.section and f"in “{_plain(claim.section)}”",
            claim.confidence is not None and f"confidence {claim.confidence:.0%}",
        ]
        yield f"*{', '.join(each for each in about if each)}.*"
        yield from map(_quoted, claim.quotations)
        if claim.disputed_as:
            view = claim.get_disputed_as_display().lower()
            yield f"**The author disputes this** and says {view}. {_plain(claim.dispute_reason)}"


def _arguments(report: Report) -> Iterator[str]:
    yield "## Arguments"
    for number, argument in enumerate(report.arguments, start=1):
        yield f"### Argument {number}"
        premises = [f"- Premise, {_line(each)}" for each in argument.premises]
        yield "\n".join([*premises, f"- Conclusion, {_line(argument.conclusion)}"])
        yield argument.standing
    if not report.arguments:
        yield "None found."


def _objections(report: Report) -> Iterator[str]:
    yield "## Objections"
    for thesis in report.theses:
        yield f"### Against {thesis.named}"
        yield from (_paragraph(_plain(each.text)) for each in thesis.claims)
        for each in thesis.objections:
            yield _quoted(each.quotation)
            state = "Answered" if each.answered else "Not answered"
            state += ", though you raise it" * bool(each.answer and not each.answered)
            yield f"**{state}.** {_plain(each.answer)}".strip()
        if not thesis.objections:
            yield "None was found in the sources, which does not mean that there is none."
    if not report.theses:
        yield "No thesis found."


def _paper(report: Report) -> Iterator[str]:
    yield "## The paper"
    for block in report.blocks:
        runs = [
            f"**\\[{run.claim.number}: {_verdict(run.claim).lower()}\\]** {_plain(run.text)}"
            if run.claim and run.opens
            else _plain(run.text)
            for run in block.runs
        ]
        text = re.sub(r" (?=[,.;:?!])", "", " ".join(filter(None, runs)))
        yield f"### {text}" if block.is_heading else _paragraph(text)
