"""Serves a stored file to someone whom the view has already let in."""

from django.core.files.storage import FileSystemStorage
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile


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
