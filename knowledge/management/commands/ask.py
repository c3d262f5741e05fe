import json
import sys
from argparse import ArgumentParser
from typing import Any

from knowledge.answering.ask import answer
from knowledge.answering.followups import Exchange
from knowledge.answering.records import Reply
from knowledge.management.base import CollectionCommand, input_lines
from knowledge.models import Collection
from tenants.business.chat import chat_for


class Command(CollectionCommand):
    help = "Answer each line of standard input from a collection, with citations, or refuse."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--conversation",
            action="store_true",
            help="read each line as a follow-up to those before it (the default at a terminal)",
        )
        parser.add_argument("--quote", action="store_true", help="use no chat model")

    def run(self, collection: Collection, options: dict[str, Any]) -> None:
        chat = None if options["quote"] else chat_for(collection.tenant)
        history: list[Exchange] = []
        for question in input_lines():
            reply = Reply.of(answer([collection], question, history=history, chat=chat))
            if options["conversation"] or sys.stdin.isatty():
                history.append(reply.exchange)
            self.stdout.write(json.dumps(reply.model_dump()) if options["json"] else _show(reply))
            self.stdout.flush()


def _show(reply: Reply) -> str:
    sources = [f"  [{each.number}] {each.place}" for each in reply.citations]
    return "\n".join([f"> {reply.question}", reply.answer, *sources, "\n"])
