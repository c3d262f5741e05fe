import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from knowledge.management.base import CollectionCommand, input_lines
from knowledge.models import Collection
from referee.claims import Claim, split_claims
from referee.drafts import MAX_BYTES, UnusableDraft, read_draft
from referee.verdicts import Judgement, judge
from referee.verdicts.judgement import SUMMARY
from tenants.business.chat import chat_for


class Command(CollectionCommand):
    help = "Check a paper's claims, or each line of standard input, against a collection."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("paper", nargs="?", type=Path, help="PDF, DOCX, Markdown, LaTeX or text")
        what.add_argument("--claims", action="store_true", help="read a claim a line instead")
        parser.add_argument("--local", action="store_true", help="use no chat model")

    def run(self, collection: Collection, options: dict[str, Any]) -> None:
        chat = None if options["local"] else chat_for(collection.tenant)
        if options["claims"]:
            claims = _typed_claims()
        elif found := split_claims(self.read(options["paper"]), chat=chat):
            claims = iter(found)
        else:
            raise CommandError(f"{options['paper']} makes no claims that could be checked.")

        for claim in claims:
            judgement = judge(
                claim.text, [collection], chat=chat, attributed_to=claim.attributed_to
            )
            self.stdout.write((_as_json if options["json"] else _show)(claim, judgement))
            self.stdout.flush()
        if not options["json"]:
            self.stdout.write(SUMMARY)

    def read(self, paper: Path) -> str:
        try:
            with paper.open("rb") as file:
                draft = read_draft(file.read(MAX_BYTES + 1), paper.name)
        except OSError as error:
            raise CommandError(f"Could not read {paper}: {error.strerror}.") from None
        except UnusableDraft as refusal:
            raise CommandError(str(refusal)) from None
        if draft.note:
            self.stderr.write(draft.note)
        return draft.text


def _typed_claims() -> Iterator[Claim]:
    return (Claim(line, 0, len(line)) for line in input_lines())


def _as_json(claim: Claim, judgement: Judgement) -> str:
    about = asdict(claim)
    return json.dumps({"claim": about.pop("text"), **asdict(judgement), **about})


def _show(claim: Claim, judgement: Judgement) -> str:
    whose = f" (attributed to {claim.attributed_to})" if claim.attributed_to else ""
    verdict = judgement.verdict.replace("_", " ").capitalize()
    contested = ", contested" if judgement.contested else ""
    lines = [f"> {claim.text}{whose}", f"{verdict}{contested} ({judgement.confidence:.0%} sure)"]
    for each in judgement.evidence:
        place = " · ".join(filter(None, [each.title or each.document, each.section, each.url]))
        lines += [f"  {each.stance}: “{each.quote}”", f"    {place}"]
    return "\n".join([*lines, "\n"])
