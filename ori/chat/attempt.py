"""One request to one endpoint. Always streamed, so a silent server is noticed early."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Generator
from decimal import Decimal
from queue import Empty, SimpleQueue
from typing import cast

import httpx2
import openai
from openai.types.chat import ChatCompletionChunk

from ori.chat.endpoint import Endpoint
from ori.chat.prompt import NEGOTIABLE, Prompt
from ori.chat.transport import Forbidden, connections_to, shared_loop

# Holds the reply's length against a server that ignores the token limit.
MAX_CHARS_PER_TOKEN = 10

THOUGHTS = re.compile(r"(?:\s*<(think|reasoning)>.*?</\1>)*\s*", re.DOTALL)
THOUGHT_OPENINGS = ("<think>", "<reasoning>")

REFUSALS = {
    400: "rejected the request",
    401: "refused the key",
    403: "refused the key",
    404: "knows no such model or path",
    429: "is over its rate limit or quota",
}

# A server may close an idle connection just as it is used again, which is no outage.
DROPPED = (httpx2.RemoteProtocolError, httpx2.ReadError, httpx2.WriteError)

Chunks = openai.AsyncStream[ChatCompletionChunk]

_refused_parameters: defaultdict[Endpoint, set[str]] = defaultdict(set)


class Failure(Exception):
    """Always in Ori's own words: servers and HTTP libraries quote keys in their errors."""


class Outage(Failure):
    """A failure that the next request would probably meet too."""


class TooSlow(Failure):
    def __str__(self) -> str:
        return "did not answer in time"


def without_thoughts(text: str) -> str:
    """The reply so far, less the reasoning that some servers put in front of it."""
    reply = THOUGHTS.sub("", text, count=1)
    is_thinking = any(tag.startswith(reply[: len(tag)]) for tag in THOUGHT_OPENINGS)
    return "" if is_thinking else reply


class Attempt:
    """The reply must begin by one time on the monotonic clock, and end by another."""

    def __init__(self, endpoint: Endpoint, prompt: Prompt, begin_by: float, end_by: float) -> None:
        self.endpoint = endpoint
        self.prompt = prompt
        self.begin_by = begin_by
        self.end_by = end_by
        # None while unknown: a request that was abandoned may still be billed.
        self.cost: Decimal | None = None
        self._arrivals: SimpleQueue[str | Failure | None] = SimpleQueue()

    def pieces(self) -> Generator[str, None, None]:
        """The reply as it arrives, or Failure."""
        task = asyncio.run_coroutine_threadsafe(self._run(), shared_loop())
        try:
            piece = self._next_arrival(self.begin_by)
            if piece is None:
                raise Failure("gave an empty reply")
            while piece is not None:
                yield piece
                piece = self._next_arrival(self.end_by)
        finally:
            task.cancel()

    def _next_arrival(self, deadline: float) -> str | None:
        try:
            arrival = self._arrivals.get(timeout=max(0, deadline - time.monotonic()))
        except Empty:
            arrival = TooSlow()
        if isinstance(arrival, Failure):
            raise arrival
        return arrival

    async def _run(self) -> None:
        try:
            async with asyncio.timeout(self.end_by - time.monotonic()):
                async with await self._open() as chunks:
                    await self._read(chunks)
        except Exception as error:
            self._arrivals.put(self._explain(error))
        else:
            self._arrivals.put(None)

    async def _open(self) -> Chunks:
        # Given no key, the SDK would send the one in OPENAI_API_KEY.
        key = self.endpoint.key.strip() or "none"
        if not (key.isascii() and key.isprintable()):
            self.cost = Decimal(0)
            raise Outage("has a key with characters that no key has")
        client = openai.AsyncOpenAI(
            base_url=self.endpoint.url,
            api_key=key,
            default_headers={"Authorization": f"Bearer {key}"},
            http_client=connections_to(self.endpoint.url, self.endpoint.guard),
            max_retries=0,
        )
        refused, was_dropped = _refused_parameters[self.endpoint], False
        while True:
            body = self.prompt.body(self.endpoint, refused)
            try:
                chunks = await client.chat.completions.create(stream=True, **body)
                return cast(Chunks, chunks)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                named = {name for name in NEGOTIABLE if name in body and name in error.message}
                if not named:
                    raise
                refused |= named
            except openai.APIConnectionError as error:
                if was_dropped or not isinstance(error.__cause__, DROPPED):
                    raise
                was_dropped = True

    async def _read(self, chunks: Chunks) -> None:
        longest = self.prompt.output_limit(self.endpoint) * MAX_CHARS_PER_TOKEN
        text, passed_on, finish, cost = "", 0, None, None
        async for chunk in chunks:
            if usage := chunk.usage:
                # Counting from the total takes in reasoning, wherever the server files it.
                read, total = usage.prompt_tokens, usage.total_tokens
                cost = self.endpoint.cost(read, total - read) if 0 < read <= total else None
            for choice in chunk.choices or ():
                text += choice.delta.content or ""
                finish = choice.finish_reason or finish
            if len(text) > longest:
                raise Failure("ran past the length limit")
            if piece := without_thoughts(text)[passed_on:]:
                passed_on += len(piece)
                self._arrivals.put(piece)
        self.cost = cost
        if finish is None:
            raise Outage("sent a broken reply")
        if finish != "stop":
            raise Failure("ran past the length limit" if finish == "length" else "gave no reply")

    def _explain(self, error: Exception) -> Failure:
        match error:
            case Failure():
                return error
            case openai.APIStatusError(status_code=status):
                self.cost = Decimal(0)
                kind = Failure if status in (400, 413, 422) else Outage
                return kind(f"{REFUSALS.get(status, 'failed')} (HTTP {status})")
            case TimeoutError() | openai.APITimeoutError():
                return TooSlow()
            case openai.APIConnectionError(__cause__=httpx2.ConnectError() as cause):
                self.cost = Decimal(0)
                why = f": {cause}".rstrip(".") if isinstance(cause, Forbidden) else ""
                return Outage(f"could not be reached{why}")
        return Outage(f"sent a broken reply ({type(error).__name__})")
