"""Pages for looking around a collection: its topic map, a document, and more like this."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from knowledge.chat.readers import Reader, for_readers
from knowledge.retrieval.similar import similar_to, similar_to_text
from knowledge.retrieval.topics import topic_map

PASSAGES_A_PAGE = 150
NEIGHBOURS = 6
# With more documents than this, their titles would cover one another on the map.
LABELLED_UP_TO = 30
GOLDEN_ANGLE = 137.5


class LikeForm(forms.Form):
    text = forms.CharField(max_length=100_000)


@for_readers
def topics(request: HttpRequest, reader: Reader) -> HttpResponse:
    found = topic_map(reader.collection)
    mapped = sum(len(topic.documents) for topic in found)
    context = {
        "reader": reader,
        "topics": [(round(300 + n * GOLDEN_ANGLE) % 360, topic) for n, topic in enumerate(found)],
        "mapped": mapped,
        "total": reader.collection.documents.count(),
        "is_labelled": mapped <= LABELLED_UP_TO,
    }
    return render(request, "ask/topics.html", context)


@for_readers
def document(
    request: HttpRequest, reader: Reader, document_id: int, passage_id: int | None = None
) -> HttpResponse:
    """Opens at the page that holds the passage, if one is named and is still there."""
    found = get_object_or_404(reader.collection.documents, pk=document_id)
    passages = found.passages.order_by("position")
    wanted = passages.filter(pk=passage_id).first() if passage_id else None
    holding = wanted.position // PASSAGES_A_PAGE + 1 if wanted else 1
    context = {
        "reader": reader,
        "document": found,
        "page": Paginator(passages, PASSAGES_A_PAGE).get_page(request.GET.get("page", holding)),
        "hits": similar_to(found, limit=NEIGHBOURS),
    }
    return render(request, "ask/document.html", context)


@for_readers
def like(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = LikeForm(request.POST or None)
    text = form.cleaned_data["text"] if form.is_valid() else ""
    hits = similar_to_text(
        reader.collection, text, limit=NEIGHBOURS, may_spend=not reader.is_viewer
    )
    return render(request, "ask/like.html", {"reader": reader, "form": form, "hits": hits})
