"""The size of a request, checked before Django, which spools a whole body before any view runs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

# Where files are taken. The pages take several at once, and the API one of up to 50 MB.
UPLOADS_MB = {"/admin/": 256, "/referee/": 256, "/api/": 51}
FOR_PROGRAMS = ("/api/", "/mcp")
PLAIN = "text/plain; charset=utf-8"


def limit_bodies(application: Application) -> Application:
    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        largest = _largest(scope["path"], headers)
        if int(headers.get(b"content-length", 0)) > largest:
            return await _send(_refusal(scope["path"], _too_large(largest)), send)
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            # Told that the sender has gone, Django drops what it has and answers nothing.
            return {"type": "http.disconnect"} if received > largest else message

        await application(scope, counting, send)
        if received > largest:
            await _send(_refusal(scope["path"], _too_large(largest)), send)
        return None

    return limited


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """What Django refuses before any view, which it would report as a bare "Bad Request"."""
    match exception:
        case TooManyFilesSent():
            reason = f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at once."
        case TooManyFieldsSent():
            reason = f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields at once."
        case RequestDataTooBig():
            reason = _too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        case _ if request.path.startswith(FOR_PROGRAMS):
            return _error(400, "malformed", "The request, or its Host header, could not be read.")
        case _:
            return defaults.bad_request(request, exception)
    return _refusal(request.path, reason)


def _largest(path: str, headers: Mapping[bytes, bytes]) -> int:
    has_files = headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
    for place, megabytes in UPLOADS_MB.items():
        if has_files and path.startswith(place):
            return megabytes * 2**20
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _too_large(largest: int) -> str:
    return f"The request is too large: the limit is {largest / 2**20:g} MB."


def _refusal(path: str, reason: str) -> HttpResponse:
    if path.startswith(FOR_PROGRAMS):
        return _error(413, "too_large", reason)
    return HttpResponse(f"{reason} Nothing was changed. Go back and send less.", PLAIN, 413)


def _error(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail, "fields": []}, status=status)


async def _send(response: HttpResponse, send: Send) -> None:
    """The connection stays open: closed on a browser that is still sending, it hides the answer."""
    response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
