"""What the pages for collections, sources and documents share."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from knowledge.models import Collection, Document, Source


def progress_bar(row: Model, text: str, counts: tuple[int, int] | None = None) -> str:
    """With counts, the work is under way, and the page keeps the cell up to date."""
    context = {"id": row.pk, "text": text, "counts": counts}
    return render_to_string("admin/knowledge/progress.html", context)


class LiveProgress:
    class Media:
        js = ["knowledge/progress.js"]
        css = {"all": ["knowledge/corpus.css"]}


class Summarised:
    """Deletes row by row, and asks without listing the many thousands of rows that go too."""

    delete_model: Any

    def get_deleted_objects(
        self, rows: Iterable[Collection | Source | Document], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        rows = list(rows)
        documents = sum(1 if isinstance(row, Document) else row.documents.count() for row in rows)
        return [str(row) for row in rows], {"documents": documents}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)
