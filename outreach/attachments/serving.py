"""A stranger's file, shown to the team as nothing that a browser would run."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from ori import media
from outreach.models import Attachment

PICTURES = {"image/jpeg": ".jpg", "image/png": ".png", "image/gif": ".gif", "image/webp": ".webp"}
SOUNDS = {"audio/ogg": ".ogg", "audio/mpeg": ".mp3", "audio/mp4": ".m4a", "audio/wav": ".wav"}
# A bucket takes a file's type from its suffix, so any other is stored as .bin.
SUFFIXES = (
    PICTURES
    | SOUNDS
    | {"audio/amr": ".amr", "audio/3gpp": ".3gp", "audio/aac": ".aac", "image/heic": ".heic"}
    | {"video/mp4": ".mp4", "video/3gpp": ".3gp", "video/quicktime": ".mov"}
    | {"application/pdf": ".pdf", "text/vcard": ".vcf", "text/x-vcard": ".vcf"}
)


def serve(request: HttpRequest, attachment: Attachment) -> HttpResponseBase:
    if attachment.content_type in PICTURES | SOUNDS:
        return media.serve(request, attachment.file, attachment.content_type)
    response = media.serve(request, attachment.file, "application/octet-stream")
    name = f"attachment-{attachment.pk}{SUFFIXES.get(attachment.content_type, '.bin')}"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
