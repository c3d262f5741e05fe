"""Sending a blocking generator's output as it comes. Under ASGI, Django would gather it first."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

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
