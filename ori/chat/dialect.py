"""How an endpoint wants to be asked, which each process learns from its first replies."""

from dataclasses import dataclass, replace
from typing import Self

from ori.chat.endpoint import Endpoint

# Servers differ on these, and say so with a 400 that names the parameter.
NEGOTIABLE = ("max_tokens", "temperature", "stream_options", "response_format")
# Models differ on the least effort that they take, and some take no word on it at all.
NEXT_EFFORT = {"none": "minimal", "minimal": "low"}


@dataclass(frozen=True)
class Dialect:
    refused: frozenset[str] = frozenset()
    thinks: bool = False
    effort: str = ""
    is_proven: bool = False  # A reply in this dialect has come to its end.

    def for_a_thinker(self) -> Self:
        return self if self.thinks else replace(self, thinks=True, effort="none", is_proven=False)

    def after_refusal(self, message: str) -> Self | None:
        """What to try after a 400, if anything."""
        if named := {name for name in NEGOTIABLE if name in message} - self.refused:
            return replace(self, refused=self.refused | named)
        # No wording is looked for, since Gemini's refusal of an effort names another parameter.
        if self.effort and not self.is_proven:
            return replace(self, effort=NEXT_EFFORT.get(self.effort, ""))
        return None


_learned: dict[Endpoint, Dialect] = {}


def dialect_of(endpoint: Endpoint) -> Dialect:
    effort = endpoint.reasoning_effort
    declared = Dialect(thinks=bool(effort), effort=effort, is_proven=endpoint.is_ours)
    return _learned.get(endpoint, declared)


def remember(endpoint: Endpoint, dialect: Dialect) -> None:
    # A request that began before the model was found to think must not undo that.
    if dialect.thinks or not dialect_of(endpoint).thinks:
        _learned[endpoint] = dialect
