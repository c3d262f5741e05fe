"""MCP on standard input and output. Left to itself, the SDK would hold a line of any length."""

from collections.abc import AsyncIterator
from typing import Any, cast

from asgiref.sync import sync_to_async
from mcp.server.mcpserver import MCPServer
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import INVALID_REQUEST, ErrorData, JSONRPCError

from ori.management.base import TOO_LONG, read_lines

REFUSAL = JSONRPCError(
    jsonrpc="2.0",
    id=None,
    error=ErrorData(code=INVALID_REQUEST, message=f"A message was not read, because {TOO_LONG}."),
)


async def serve(server: MCPServer[None]) -> None:
    lines = read_lines()
    next_line = sync_to_async(lambda: next(lines, ""), thread_sensitive=False)

    async def messages() -> AsyncIterator[str]:
        while (line := await next_line()) != "":
            if line is None:
                await replies.send(SessionMessage(REFUSAL))
            else:
                yield line

    # The SDK only iterates over the file that it is given, and `run("stdio")` takes none.
    async with stdio_server(cast(Any, messages())) as (requests, replies):
        core = server._lowlevel_server
        await core.run(requests, replies, core.create_initialization_options())
