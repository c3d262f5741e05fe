"""Tries a list of endpoints in order, within one deadline and one budget."""

import logging
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import ValidationError

from ori.ml.chat.attempt import Attempt, Failure, Outage, TooSlow
from ori.ml.chat.outages import KNOWN_OUTAGES, Outages
from ori.ml.chat.prompt import Prompt
from ori.ml.chat.protocols import MAX_TOKENS, Budget, CutShort, Endpoint, Message, Schema
from ori.ml.chat.queue import seat_at

logger = logging.getLogger(__name__)

T = TypeVar("T")


def log_failure(endpoint: Endpoint, reason: str) -> None:
    logger.warning("Chat model %s %s", endpoint, reason)


@dataclass(frozen=True)
class ChatClient:
    endpoints: Sequence[Endpoint]
    budget: Budget | None = None
    outages: Outages = field(default=KNOWN_OUTAGES, repr=False)
    on_failure: Callable[[Endpoint, str], None] = field(default=log_failure, repr=False)

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str | None:
        return self._first_whole_reply(Prompt(messages, max_tokens), deadline_s, str.strip)

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema | None:
        def parse(reply: str) -> Schema:
            # A model that is not held to the schema may add a fence, or a word on either side.
            unfenced = reply[reply.find("{") : reply.rfind("}") + 1]
            try:
                return schema.model_validate_json(unfenced)
            except ValidationError:
                raise Failure("gave a reply that does not fit the schema") from None

        return self._first_whole_reply(Prompt(messages, max_tokens, schema), deadline_s, parse)

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        for endpoint, pieces in self._replies(Prompt(messages, max_tokens), deadline_s):
            has_begun = False
            try:
                with closing(pieces):
                    for piece in pieces:
                        has_begun = True
                        yield piece
                return
            except Failure as failure:
                self.on_failure(endpoint, str(failure))
                # A standby cannot finish another model's sentence.
                if has_begun:
                    raise CutShort(f"{endpoint} {failure}") from None

    def _first_whole_reply(
        self, prompt: Prompt, deadline_s: float, parse: Callable[[str], T]
    ) -> T | None:
        for endpoint, pieces in self._replies(prompt, deadline_s):
            try:
                return parse("".join(pieces))
            except Failure as failure:
                self.on_failure(endpoint, str(failure))
        return None

    def _replies(
        self, prompt: Prompt, deadline_s: float
    ) -> Iterator[tuple[Endpoint, Generator[str, None, None]]]:
        end_by = time.monotonic() + deadline_s
        ready = [each for each in self.endpoints if not self.outages.is_resting(each, deadline_s)]
        for position, endpoint in enumerate(ready, start=1):
            # One that stays silent leaves half of the remaining time to its standbys.
            share = 1 if position == len(ready) else 0.5
            while (left := end_by - time.monotonic()) > 0:
                attempt = Attempt(endpoint, prompt, left * share, end_by)
                yield endpoint, self._queued_reply(attempt, deadline_s)
                if not attempt.deserves_more_room:
                    break

    def _queued_reply(self, attempt: Attempt, deadline_s: float) -> Generator[str, None, None]:
        # Half of its time to begin is for the queue, and half for the model.
        with seat_at(attempt.endpoint, by=time.monotonic() + attempt.patience_s / 2) as waited_s:
            yield from self._paid_reply(attempt, deadline_s - waited_s)

    def _paid_reply(self, attempt: Attempt, deadline_s: float) -> Generator[str, None, None]:
        reservation = None
        greatest_cost = attempt.prompt.greatest_cost(attempt.endpoint, attempt.dialect)
        if self.budget and greatest_cost:
            reservation = self.budget(greatest_cost)
            if reservation is None:
                raise Failure("was not asked, as the budget is spent")
        try:
            yield from attempt.pieces()
            self.outages.clear(attempt.endpoint)
        except TooSlow:
            self.outages.record_lateness(attempt.endpoint, deadline_s)
            raise
        except Outage:
            self.outages.record(attempt.endpoint)
            raise
        finally:
            if reservation is not None:
                reservation.settle(greatest_cost if attempt.cost is None else attempt.cost)
