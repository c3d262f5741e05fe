"""Answers a question from the report if it is about the feedback, and else from the sources."""

from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction

from knowledge.answering.ask import answer
from knowledge.answering.evidence import Collections
from knowledge.answering.followups import TURNS, Exchange
from knowledge.models import Passage
from ori.files.plaintext import tidy
from ori.ml.chat import Chat
from referee.discussion import topics
from referee.discussion.explaining import (
    HOW_TO_DISPUTE,
    LISTED,
    about_arguments,
    about_claim,
    about_objections,
    about_topic,
)
from referee.discussion.prose import put_in_words
from referee.discussion.records import Line, Reply
from referee.discussion.topics import Topic
from referee.models import Enquiry, Objection, Paper, Quotation, Upload
from referee.report.contents import Report

MAX_QUESTION_CHARACTERS = 1000
WELCOME = "When you have revised the paper, upload it again to see what has changed."
NOT_FOUND = (
    "I found no answer to that in the report or the sources, and I do not write for you. You can "
    "ask about a claim by its number, about the arguments or objections, or what to fix first."
)


def discuss(
    paper: Paper, collections: Collections, question: str, *, chat: Chat | None = None
) -> Enquiry:
    """Answer, and keep both question and reply with the paper."""
    question = tidy(question)
    recent = paper.enquiries.order_by("-id")[:TURNS]
    history = [Reply.model_validate(each.reply) for each in reversed(recent)]
    reply = _reply(Report(paper), collections, question, history)
    if not reply.lines:
        reply.lines = [Line(text=NOT_FOUND)]
    elif chat:
        reply.prose = put_in_words(chat, reply)
    uploads = {each.upload_id for each in reply.quotations if each.upload_id}
    with transaction.atomic():
        # Raises if the paper, or an upload that is quoted, was deleted meanwhile.
        Paper.objects.select_for_update().values("pk").get(pk=paper.pk)
        for pk in uploads:
            Upload.objects.values("pk").get(pk=pk)
        return paper.enquiries.create(
            tenant_id=paper.tenant_id,
            question=question,
            reply=reply.model_dump(),
            upload_ids=sorted(uploads),
        )


def _reply(
    report: Report, collections: Collections, question: str, history: Sequence[Reply]
) -> Reply:
    def saying(lines: Iterable[Line]) -> Reply:
        disputing = [Line(text=HOW_TO_DISPUTE)] if topics.DISAGREES.search(question) else []
        return Reply(question=question, lines=[*lines, *disputing])

    if topics.THANKS.fullmatch(question):
        return saying([Line(text=WELCOME)])
    topic = topics.topic_by_rule(question)
    if numbers := topics.numbers_in(question):
        return saying(_about(report, numbers, topic))
    if not topics.subject_of(question):
        latest = history[-1].claims if history else []
        if latest and topics.LEANS_BACK.search(question) and topic != Topic.ACCURACY:
            return saying(_about(report, latest, topic))
        if topic := topic or topics.topic_by_meaning(question):
            return saying(about_topic(report, topic))
    meant = [each.number for each in topics.claims_meant(question, report.claims)]
    if topics.ABOUT_THE_FEEDBACK.search(question):
        if topic == Topic.OBJECTIONS and (named := _objections_named(report, question)):
            return saying(about_objections(report, named))
        if meant:
            return saying(_about(report, meant, topic))
        if topic := topics.topic_by_meaning(question) or topic:
            return saying(about_topic(report, topic))
    found = _from_the_sources(collections, question, history)
    return found if found.lines else saying(_about(report, meant, topic))


def _objections_named(report: Report, question: str) -> list[Objection]:
    subject = topics.subject_of(question)
    return [
        each
        for each in report.objections
        if topics.mentions(subject, f"{each.quotation.place} {each.quotation.quote}")
        >= topics.MENTIONED
    ]


def _about(report: Report, numbers: Sequence[int], topic: Topic | None) -> Iterator[Line]:
    claims = [report.numbered[each] for each in numbers if each in report.numbered]
    for number in [each for each in numbers if each not in report.numbered][:LISTED]:
        yield Line(text=f"There is no claim {number}. The report has {len(report.claims)}.")
    objections = dict.fromkeys(each for claim in claims for each in report.against(claim))
    if topic == Topic.OBJECTIONS and objections:
        yield from about_objections(report, list(objections))
    elif topic == Topic.ARGUMENTS and (lines := list(about_arguments(report, among=claims))):
        yield from lines
    else:
        for claim in claims[:LISTED]:
            yield from about_claim(report, claim)


def _from_the_sources(collections: Collections, question: str, history: Sequence[Reply]) -> Reply:
    found = answer(collections, question, history=[_exchange(each) for each in history])
    quotations = [_quotation(each.citations[0].passage, each.text) for each in found.statements]
    return Reply(question=found.question, lines=[Line(quotation=each) for each in quotations])


def _exchange(reply: Reply) -> Exchange:
    said = " ".join(each.quote for each in reply.quotations)
    return Exchange(reply.question, said, [each.passage_id for each in reply.quotations])


def _quotation(passage: Passage, words: str) -> Quotation:
    document = passage.document
    return Quotation(
        quote=words,
        stance="",
        document=document.key,
        title=document.title,
        section=passage.section,
        url=passage.url,
        passage_id=passage.pk,
        upload_id=Upload.id_behind(document),
    )
