"""One request to one endpoint. Always streamed, so a silent server is noticed early."""

import asyncio
import re
import time
from collections.abc import Generator
from dataclasses import replace
from decimal import Decimal
from queue import Empty, SimpleQueue
from typing import cast

import httpx2
import openai
from openai.types.chat import ChatCompletionChunk
from openai.types.completion_usage import CompletionUsage

from ori.ml.chat.prompt import Prompt, dialect_of, remember
from ori.ml.chat.protocols import Endpoint
from ori.ml.chat.transport import Forbidden, connections_to, on_sent, shared_loop

# Holds the reply's length against a server that ignores the token limit.
MAX_CHARS_PER_TOKEN = 10
# How long a late request may run on unheard, to learn an endpoint's dialect for the next one.
LINGER_S = 15

THOUGHTS = re.compile(r"(?:\s*<(think|reasoning)>.*?</\1>)*\s*", re.DOTALL)
THOUGHT_OPENINGS = ("<think>", "<reasoning>")

REFUSALS = {
    400: "rejected the request",
    401: "refused the key",
    403: "refused the key",
    404: "knows no such model or path",
    429: "is over its rate limit or quota",
}

# OpenAI's 400 when reasoning has used the whole output limit.
LIMIT_REACHED = "output limit was reached"

# A server may close an idle connection just as it is used again, which is no outage.
DROPPED = (httpx2.RemoteProtocolError, httpx2.ReadError, httpx2.WriteError)

Chunks = openai.AsyncStream[ChatCompletionChunk]


class Failure(Exception):
    """Always in Ori's own words: servers and HTTP libraries quote keys in their errors."""


class Outage(Failure):
    """A failure that the next request would probably meet too."""


class TooSlow(Failure):
    def __str__(self) -> str:
        return "did not answer in time"


class OutOfRoom(Failure):
    def __str__(self) -> str:
        return "ran past the length limit"


def without_thoughts(text: str) -> str:
    """The reply so far, less the reasoning that some servers put in front of it."""
    reply = THOUGHTS.sub("", text, count=1)
    is_thinking = any(tag.startswith(reply[: len(tag)]) for tag in THOUGHT_OPENINGS)
    return "" if is_thinking else reply


def _counts_thoughts(usage: CompletionUsage) -> bool:
    """OpenAI lists them, and Gemini only adds them to the total."""
    details, written = usage.completion_tokens_details, usage.completion_tokens or 0
    is_listed = bool(details and details.reasoning_tokens)
    return is_listed or usage.total_tokens > usage.prompt_tokens + written


class Attempt:
    """The reply must end by a time on the monotonic clock.

    The connection has `patience_s` to open, and the model as long again to begin once it has the
    request, so that a handshake or a refused parameter is not held against it.
    """

    def __init__(
        self, endpoint: Endpoint, prompt: Prompt, patience_s: float, end_by: float
    ) -> None:
        self.endpoint = endpoint
        self.prompt = prompt
        self.patience_s = patience_s
        self.end_by = end_by
        self.dialect = dialect_of(endpoint)
        # None while unknown: a request that was abandoned may still be billed.
        self.cost: Decimal | None = None
        self._arrivals: SimpleQueue[str | Failure | None] = SimpleQueue()
        self._wait_afresh()

    @property
    def deserves_more_room(self) -> bool:
        """Whether the model has turned out to think first, which this request left no room for."""
        return dialect_of(self.endpoint).thinks and not self.dialect.thinks

    def pieces(self) -> Generator[str, None, None]:
        """The reply as it arrives, or Failure."""
        # Were a late first request cut off, each one after it would start as cold and be as late.
        linger_s = 0 if self.dialect.is_proven else LINGER_S
        task = asyncio.run_coroutine_threadsafe(self._run(linger_s), shared_loop())
        lingers = False
        try:
            piece = self._next_arrival(is_first=True)
            if piece is None:
                raise Failure("gave an empty reply")
            while piece is not None:
                yield piece
                piece = self._next_arrival()
        except TooSlow:
            lingers = bool(linger_s)
            raise
        finally:
            if not lingers:
                task.cancel()

    def _wait_afresh(self) -> None:
        self.begin_by = min(time.monotonic() + self.patience_s, self.end_by)

    def _next_arrival(self, *, is_first: bool = False) -> str | None:
        while True:
            left = (self.begin_by if is_first else self.end_by) - time.monotonic()
            try:
                arrival = self._arrivals.get(timeout=max(0, left))
            except Empty:
                if left > 0:  # The time to begin may have been put back meanwhile.
                    continue
                arrival = TooSlow()
            if isinstance(arrival, Failure):
                raise arrival
            return arrival

    async def _run(self, linger_s: float) -> None:
        on_sent.set(self._wait_afresh)
        try:
            async with asyncio.timeout(self.end_by + linger_s - time.monotonic()):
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
        was_dropped = False
        while True:
            body = self.prompt.body(self.endpoint, self.dialect)
            try:
                chunks = await client.chat.completions.create(stream=True, **body)
                remember(self.endpoint, self.dialect)
                return cast(Chunks, chunks)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if LIMIT_REACHED in error.message:
                    remember(self.endpoint, self.dialect.for_a_thinker())
                    raise OutOfRoom from None
                if (respelled := self.dialect.after_refusal(error.message)) is None:
                    raise
                self.dialect = respelled
            except openai.APIConnectionError as error:
                if was_dropped or not isinstance(error.__cause__, DROPPED):
                    raise
                was_dropped = True

    async def _read(self, chunks: Chunks) -> None:
        limit = self.prompt.output_limit(self.dialect)
        text, passed_on, finish, cost, has_thought = "", 0, None, None, False
        async for chunk in chunks:
            if usage := chunk.usage:
                # Counting from the total takes in reasoning, wherever the server files it.
                read, total = usage.prompt_tokens, usage.total_tokens
                cost = self.endpoint.cost(read, total - read) if 0 < read <= total else None
                has_thought = cost is not None and _counts_thoughts(usage)
            for choice in chunk.choices or ():
                text += choice.delta.content or ""
                finish = choice.finish_reason or finish
            if len(text) > limit * MAX_CHARS_PER_TOKEN:
                raise OutOfRoom
            if piece := without_thoughts(text)[passed_on:]:
                passed_on += len(piece)
                self._arrivals.put(piece)
        self.cost = cost
        if finish is None:
            raise Outage("sent a broken reply")
        # No token is shorter than a byte, so a full reply with fewer bytes hid some tokens.
        shown = len(without_thoughts(text).encode(errors="replace"))
        has_thought |= finish == "length" and shown < limit
        proven = replace(self.dialect, is_proven=True)
        remember(self.endpoint, proven.for_a_thinker() if has_thought else proven)
        if finish != "stop":
            raise OutOfRoom if finish == "length" else Failure("gave no reply")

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
