"""A question on the chat page: answered, shown as it grows, and logged."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from knowledge.answering.agent import Step
from knowledge.answering.ask import Progress, work_out
from knowledge.answering.evidence import Finding
from knowledge.answering.followups import TURNS
from knowledge.answering.records import Line, Reply, Source, retrieved_for
from knowledge.answering.results import Answer
from knowledge.chat.readers import Reader
from knowledge.models import Question
from knowledge.retrieval.postings import words
from ori.ml.weights import WeightsUnavailable
from tenants.business.chat import chat_for

log = logging.getLogger(__name__)

NO_MODELS = "The models that read these documents could not be downloaded."
WENT_WRONG = "Something went wrong."


@dataclass(frozen=True)
class Turn:
    """What the page shows of a question."""

    question: Question
    reply: Reply | None = None
    # What is going on, while the answer is unfinished.
    status: str = ""
    problem: str = ""

    @classmethod
    def logged(cls, question: Question) -> Self:
        if question.reply is None:
            return cls(question, problem="This was not answered yet. Reload, or ask it again.")
        return cls(question, Reply.model_validate(question.reply))

    @property
    def was_rewritten(self) -> bool:
        return self.reply is not None and words(self.reply.question) != words(self.question.text)

    @property
    def prose(self) -> list[Line]:
        return [each for each in self.reply.statements if not each.is_quote] if self.reply else []

    @property
    def quotes(self) -> list[Line]:
        return [each for each in self.reply.statements if each.is_quote] if self.reply else []

    @property
    def source_groups(self) -> dict[str, list[Source]]:
        """By the sub-question that found them. One source may have been found by several."""
        groups: dict[str, list[Source]] = {}
        if self.reply:
            for source in self.reply.citations:
                also = [line.question for line in self.quotes if source.number in line.numbers]
                for question in dict.fromkeys([source.question, *also]):
                    groups.setdefault(question, []).append(source)
        return groups

    @property
    def ratings(self) -> list[tuple[str, int | None]]:
        both = [("answer", self.question.answer_rating), ("sources", self.question.sources_rating)]
        return both if self.source_groups else both[:1]


def take_turn(reader: Reader, question: Question) -> Iterator[Turn]:
    yield Turn(question, status="Searching")
    earlier = reader.questions.filter(conversation=question.conversation, reply__isnull=False)
    recent = earlier.order_by("-id")[:TURNS]
    history = [Reply.model_validate(each.reply).exchange for each in reversed(recent)]
    collection, answer = reader.collection, Answer(question.text)
    try:
        chat = chat_for(collection.tenant)
        for progress in work_out(answer, [collection], history=history, chat=chat):
            yield Turn(question, Reply.of(answer), status=_describe(progress))
    except Exception as error:  # The response has begun, so only this can tell the reader.
        log.exception("Could not answer question %s", question.pk)
        reader.refund_a_question()
        cause = NO_MODELS if isinstance(error, WeightsUnavailable) else WENT_WRONG
        yield Turn(question, problem=f"{cause} This question was not counted. Please try again.")
        return
    question.reply = Reply.of(answer).model_dump()
    question.retrieved = [each.model_dump() for each in retrieved_for(answer)]
    question.refused = answer.refused
    question.save(update_fields=["reply", "retrieved", "refused"])
    yield Turn.logged(question)


def _describe(progress: Progress) -> str:
    if isinstance(progress, Finding):
        return f"Reading about: {progress.question}"
    if isinstance(progress, Step):
        return f"{progress.choice.tool.replace('_', ' ').capitalize()} {progress.choice.text}"
    return "Writing"
