"""The chat about a report. It speaks to the same script as a collection's chat page."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from knowledge.chat.views import stream
from referee.discussion import MAX_QUESTION_CHARACTERS, Reply, discuss
from referee.models import Claim, Enquiry, Paper
from referee.pages.access import for_the_author
from referee.pages.forms import QuestionForm
from referee.pages.reports import about
from referee.papers.authors import Author
from referee.papers.background import quiet_errors
from referee.papers.checking import collections_for
from referee.papers.submissions import AT_THE_CAP
from referee.report.contents import Report
from tenants.business.chat import chat_for

ONLY_READING = "As a viewer you can read this chat, but not add to it."
WENT_WRONG = "Something went wrong. This question was not counted. Please try again."


@for_the_author
def page(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    context = about(author, paper)
    number = request.GET.get("claim", "")
    context |= {
        "turns": [_turn(each) for each in paper.enquiries.all()],
        "suggestions": list(_suggestions(context["report"])),
        "opening": f"Explain claim {number}" if number.isdecimal() else "",
        "left": 0 if author.is_viewer else author.questions_left,
        "at_the_cap": ONLY_READING if author.is_viewer else AT_THE_CAP,
        "longest": MAX_QUESTION_CHARACTERS,
    }
    return render(request, "referee/discuss.html", context)


@require_POST
@for_the_author
def ask(request: HttpRequest, author: Author, paper: Paper) -> HttpResponseBase:
    form = QuestionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": form.errors["text"][0]}, status=400)
    if not author.spend_a_question():
        return JsonResponse({"error": AT_THE_CAP, "left": 0}, status=429)
    question = form.cleaned_data["text"]

    def update(turn: dict[str, Any]) -> str:
        context = {"turn": turn, "author": author, "paper": paper}
        html = render_to_string("referee/parts/turn.html", context)
        done = "status" not in turn
        return json.dumps({"html": html, "done": done, "left": author.questions_left}) + "\n"

    def lines() -> Iterator[str]:
        yield update({"question": question, "status": "Reading the report"})
        turn = {"question": question, "problem": WENT_WRONG}
        with author.scope(), quiet_errors(paper):
            collections = [each for each in collections_for(paper) if author.may_read(each)]
            turn = _turn(discuss(paper, collections, question, chat=chat_for(author.tenant)))
        if "problem" in turn:
            author.refund_a_question()
        yield update(turn)

    return stream(lines(), paper.tenant_id, "application/x-ndjson")


def _turn(enquiry: Enquiry) -> dict[str, Any]:
    return {"question": enquiry.question, "reply": Reply.model_validate(enquiry.reply)}


def _suggestions(report: Report) -> Iterator[str]:
    yield "What should I fix first?"
    for claim in report.given(Claim.Verdict.CONTRADICTED)[:1]:
        yield f"Why is claim {claim.number} contradicted?"
    if report.unanswered:
        yield "Which objections have I not answered?"
    yield "How often are verdicts wrong?"
