"""Files that a person saves from a page. The view has already let them in."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from django.core.files.storage import FileSystemStorage
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile


def download(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def csv_of(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    file = StringIO()
    file.write("\ufeff")  # With no byte order mark, Excel reads it as Latin-1.
    csv.writer(file).writerows([columns, *(map(_inert, row) for row in rows)])
    return file.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run "=…" and drop the plus from a number."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def serve(request: HttpRequest, file: FieldFile, content_type: str) -> HttpResponseBase:
    """Either way Range requests are answered, without which a browser cannot seek in audio."""
    if not file:
        raise Http404
    if not isinstance(file.storage, FileSystemStorage):
        return HttpResponseRedirect(file.url)  # Signed, and soon stale.
    try:
        found = StaticFile(file.path, [("Content-Type", content_type)])
    except MissingFileError:
        raise Http404 from None
    response: HttpResponseBase = WhiteNoiseMiddleware.serve(found, request)
    return response
