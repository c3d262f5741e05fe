"""The question log as a file. It names nobody."""

import json
from collections.abc import Iterable

from knowledge.answering.records import Reply, Retrieved
from knowledge.models import Question
from ori.net.downloads import csv_of

COLUMNS = """asked_at collection reader conversation question searched_as refused confidence answer
    answer_rating sources_rating cited retrieved""".split()  # noqa: SIM905


def as_jsonl(questions: Iterable[Question]) -> str:
    """Everything, including each retrieved passage's text and the agent's trace."""
    rows = ({**_basics(q), "reply": q.reply, "retrieved": q.retrieved} for q in questions)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_csv(questions: Iterable[Question]) -> str:
    rows = (_basics(question) | _summary(question) for question in questions)
    return csv_of(COLUMNS, (map(row.get, COLUMNS) for row in rows))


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
