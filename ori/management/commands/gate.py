import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from pydantic import BaseModel, ValidationError

from ori.dialogue.readers.claims import vet
from ori.management.base import TOO_LONG, StandaloneCommand, read_lines

SHAPE = '{"text": "...", "allow": ["..."]}'


class Line(BaseModel):
    text: str
    allow: list[str] | None = None
    written: str = ""


class Command(StandaloneCommand):
    help = f"Judge a model's lines, given on standard input as {SHAPE}, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        problems = []
        for number, written in enumerate(read_lines(), start=1):
            verdict = _judge(written)
            if "error" in verdict:
                problems.append(f"line {number}: {verdict['error']}")
            if options["json"]:
                self.stdout.write(json.dumps(verdict))
            else:
                self.stdout.write("ok" if verdict["ok"] else f"refused: {verdict['rule']}")
            self.stdout.flush()
        if problems:
            raise CommandError("\n".join([f"Each line must be JSON like {SHAPE}", *problems[:10]]))


def _judge(written: str | None) -> dict[str, object]:
    if written is None:
        return {"ok": False, "rule": "bad_input", "error": TOO_LONG}
    try:
        line = Line.model_validate_json(written) if written.strip() else Line(text="")
    except ValidationError as invalid:
        first = invalid.errors()[0]
        error = ": ".join([*map(str, first["loc"]), first["msg"]])
        return {"ok": False, "rule": "bad_input", "error": error}
    return vet(line.text, line.allow or (), written=line.written)._asdict()
