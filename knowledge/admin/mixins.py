"""What the pages for collections, sources and documents share."""

from collections.abc import Collection
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from knowledge.models import Embedding, Posting, Unanswered, VectorSet


def progress_bar(row: Model, text: str, counts: tuple[int, int] | None = None) -> str:
    """With counts, the work is under way, and the page keeps the cell up to date."""
    context = {"id": row.pk, "text": text, "counts": counts}
    return render_to_string("admin/knowledge/progress.html", context)


class LiveProgress:
    class Media:
        js = ["knowledge/progress.js"]
        css = {"all": ["knowledge/corpus.css"]}


class DeletesSingly:
    """Each row has files or an index to tidy."""

    delete_model: Any
    takes_along: Collection[type[Model]] = [Unanswered]
    unlisted: Collection[type[Model]] = [Embedding, Posting, VectorSet]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)
