"""The question log as a file. It names nobody."""

import csv
import io
import json
from collections.abc import Iterable

from knowledge.answering.records import Reply, Retrieved
from knowledge.models import Question

COLUMNS = """asked_at collection reader conversation question searched_as refused confidence answer
    answer_rating sources_rating cited retrieved""".split()  # noqa: SIM905
# A spreadsheet would run a cell that starts with one of these.
FORMULA = ("=", "+", "-", "@")


def as_jsonl(questions: Iterable[Question]) -> str:
    """Everything, including each retrieved passage's text and the agent's trace."""
    rows = ({**_basics(q), "reply": q.reply, "retrieved": q.retrieved} for q in questions)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_csv(questions: Iterable[Question]) -> str:
    # The byte order mark tells Excel that this is UTF-8.
    file = io.StringIO()
    file.write("\ufeff")
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for question in questions:
        row = _basics(question) | _summary(question)
        writer.writerow({name: _inert(value) for name, value in row.items()})
    return file.getvalue()


def _basics(question: Question) -> dict[str, object]:
    return {
        "asked_at": question.asked_at.isoformat(timespec="seconds"),
        "collection": question.collection.slug,
        "reader": question.pseudonym,
        "conversation": str(question.conversation),
        "question": question.text,
        "refused": question.refused,
        "answer_rating": question.answer_rating,
        "sources_rating": question.sources_rating,
    }


def _summary(question: Question) -> dict[str, object]:
    if question.reply is None:
        return {}
    reply = Reply.model_validate(question.reply)
    retrieved = map(Retrieved.model_validate, question.retrieved)
    return {
        "searched_as": reply.question,
        "confidence": reply.confidence,
        "answer": reply.answer,
        "cited": "\n".join(f"[{each.number}] {each.place}" for each in reply.citations),
        "retrieved": "\n".join(f"{each.place} ({each.relevance})" for each in retrieved),
    }


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA) else value
