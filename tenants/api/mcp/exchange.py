"""Passes one Django request through the SDK's streamable HTTP transport."""

import asyncio

from django.http import HttpRequest, HttpResponse
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Message

from tenants.api.mcp.server import server_for
from tenants.models.api_keys import Area

# Django has checked the host, and a web page cannot borrow a bearer key as it can a cookie.
CHECKED_ALREADY = TransportSecuritySettings(enable_dns_rebinding_protection=False)


async def exchange(request: HttpRequest, body: bytes, areas: frozenset[Area]) -> HttpResponse:
    """The transport lives for this one request, so any web server can take the next."""
    app = server_for(areas).streamable_http_app(
        streamable_http_path=request.path,
        json_response=True,
        stateless_http=True,
        transport_security=CHECKED_ALREADY,
    )
    headers = [
        (name.lower().encode("latin-1"), value.encode("latin-1"))
        for name, value in request.headers.items()
    ]
    scope = {"type": "http", "method": "POST", "path": request.path, "query_string": b""}
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    response = HttpResponse()

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            response.status_code = message["status"]
            for name, value in message["headers"]:
                response[name.decode("latin-1")] = value.decode("latin-1")
        else:
            response.write(message.get("body", b""))

    async with app.router.lifespan_context(app):
        await app(scope | {"headers": headers}, incoming.get, send)
    return response
