"""What is asked of a model, spelled in the dialect that its server accepts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self

import openai
from pydantic import BaseModel

from ori.ml.chat.protocols import Endpoint, Message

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


# Hidden reasoning counts against the output limit, and would otherwise use all of it.
REASONING_TOKENS = 1024
# What a server's chat template may add to the messages.
TEMPLATE_TOKENS = 100


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[Message]
    max_tokens: int
    schema: type[BaseModel] | None = None

    def output_limit(self, dialect: Dialect) -> int:
        return self.max_tokens + (REASONING_TOKENS if dialect.thinks else 0)

    def greatest_cost(self, endpoint: Endpoint, dialect: Dialect) -> Decimal:
        # No tokenizer makes more than one token of a byte.
        body = json.dumps(self.body(endpoint, dialect), ensure_ascii=False)
        size = len(body.encode(errors="replace"))
        return endpoint.cost(size + TEMPLATE_TOKENS, self.output_limit(dialect))

    def body(self, endpoint: Endpoint, dialect: Dialect) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in dialect.refused else "max_tokens"
        body: dict[str, Any] = {
            "model": endpoint.model,
            "messages": list(self.messages),
            limit: self.output_limit(dialect),
            "temperature": 0,
            "stream_options": {"include_usage": True},
        }
        if dialect.effort:
            body["reasoning_effort"] = dialect.effort
        if self.schema:
            # The SDK's only public way to put a schema into OpenAI's strict form.
            shape = openai.pydantic_function_tool(self.schema)["function"]["parameters"]
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": shape},
            }
            # Some servers, such as Anthropic's, ignore that parameter and do not say so.
            if not endpoint.is_ours:
                rule = f"Reply with only a JSON object that fits this schema: {json.dumps(shape)}"
                body["messages"] = self._instructed(rule)
        return {name: value for name, value in body.items() if name not in dialect.refused}

    def _instructed(self, rule: str) -> list[Message]:
        """In the one system message, since some chat templates refuse a second."""
        briefs = [each["content"] for each in self.messages if each["role"] == "system"]
        talk = [each for each in self.messages if each["role"] != "system"]
        return [Message(role="system", content="\n\n".join([*briefs, rule])), *talk]
