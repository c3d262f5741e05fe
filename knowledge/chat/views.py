"""The chat page."""

import json
from collections.abc import AsyncIterator, Iterator
from uuid import UUID, uuid4

from asgiref.sync import sync_to_async
from django import forms
from django.db.models import Min
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    StreamingHttpResponse,
)
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from knowledge.answering.ask import MAX_QUESTION_CHARACTERS
from knowledge.chat.readers import Reader, accept, for_readers, readers_of, turn_away
from knowledge.chat.turns import Turn, take_turn
from knowledge.models import Question
from tenants.console.switcher import chosen
from tenants.models import Tenant
from tenants.scope import tenant_scope


def stream(pieces: Iterator[str], tenant_id: int, content_type: str) -> StreamingHttpResponse:
    """The generator runs to its end even if the visitor leaves, so their answer is still kept."""

    def advance() -> str | None:
        with tenant_scope(tenant_id):
            return next(pieces, None)

    def finish() -> None:
        while advance() is not None:
            pass

    async def relay() -> AsyncIterator[str]:
        try:
            while (piece := await sync_to_async(advance)()) is not None:
                yield piece
        finally:
            await sync_to_async(finish)()

    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingHttpResponse(relay(), content_type=content_type, headers=unbuffered)


CONVERSATIONS_LISTED = 20
SUGGESTIONS = 3
AT_THE_CAP = (
    "You have used all the questions that your invitation allows. You can still read your "
    "answers and browse the documents. Whoever invited you can allow more."
)
ONLY_LOOKING = (
    "As a viewer you can browse the documents. To ask, you need to be an agent or invited."
)


class QuestionForm(forms.Form):
    text = forms.CharField(
        max_length=MAX_QUESTION_CHARACTERS, error_messages={"required": "Type a question first."}
    )


class RatingForm(forms.Form):
    of = forms.ChoiceField(choices={"answer": "answer", "sources": "sources"})
    rating = forms.TypedChoiceField(
        choices=Question.Rating.choices, coerce=int, required=False, empty_value=None
    )


@never_cache
def home(request: HttpRequest) -> HttpResponseBase:
    readers = readers_of(request)
    if request.user.is_authenticated and (tenant := chosen(request)):
        others = {*Tenant.objects.exclude(pk=tenant.pk).values_list("pk", flat=True)}
        readers = [each for each in readers if each.collection.tenant_id not in others]
    if len(readers) == 1:
        return redirect("ask:chat", readers[0].collection.pk)
    if not readers and not request.user.is_authenticated:
        return turn_away(request)
    return render(request, "ask/home.html", {"readers": readers})


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    invitation = accept(request, token)
    return redirect("ask:chat", invitation.collection_id) if invitation else turn_away(request)


@for_readers
def chat(request: HttpRequest, reader: Reader, conversation: UUID | None = None) -> HttpResponse:
    conversation = conversation or uuid4()
    questions = reader.questions.defer("retrieved")
    openings = questions.values("conversation").annotate(first=Min("id")).values("first")
    context = {
        "reader": reader,
        "conversation": conversation,
        "turns": [Turn.logged(each) for each in questions.filter(conversation=conversation)],
        "openings": questions.filter(pk__in=openings).order_by("-id")[:CONVERSATIONS_LISTED],
        "suggestions": reader.collection.documents.order_by("-id")[:SUGGESTIONS],
        "left": 0 if reader.is_viewer else reader.questions_left,
        "at_the_cap": ONLY_LOOKING if reader.is_viewer else AT_THE_CAP,
        "longest": MAX_QUESTION_CHARACTERS,
    }
    return render(request, "ask/chat.html", context)


@require_POST
@for_readers
def ask(request: HttpRequest, reader: Reader, conversation: UUID) -> HttpResponseBase:
    """A JSON object a line, each with the whole turn as it now stands."""
    if reader.is_viewer:
        return JsonResponse({"error": ONLY_LOOKING}, status=403)
    form = QuestionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": form.errors["text"][0]}, status=400)
    if not reader.spend_a_question():
        return JsonResponse({"error": AT_THE_CAP, "left": 0}, status=429)
    tenant_id = reader.collection.tenant_id
    question = reader.collection.questions.create(
        tenant_id=tenant_id,
        pseudonym=reader.pseudonym,
        conversation=conversation,
        text=form.cleaned_data["text"],
    )

    def lines() -> Iterator[str]:
        for turn in take_turn(reader, question):
            html = render_to_string("ask/turn.html", {"turn": turn, "reader": reader})
            update = {"html": html, "done": not turn.status, "left": reader.questions_left}
            yield json.dumps(update) + "\n"

    return stream(lines(), tenant_id, "application/x-ndjson")


@require_POST
@for_readers
def rate(request: HttpRequest, reader: Reader, question_id: int) -> HttpResponse:
    if reader.is_viewer:
        return JsonResponse({"error": ONLY_LOOKING}, status=403)
    question = get_object_or_404(reader.questions, pk=question_id)
    form = RatingForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": "That is not a rating."}, status=400)
    change = {f"{form.cleaned_data['of']}_rating": form.cleaned_data["rating"]}
    reader.questions.filter(pk=question.pk).update(**change)
    return HttpResponse(status=204)
