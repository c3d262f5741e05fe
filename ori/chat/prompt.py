"""What is asked of a model, spelled in the dialect that its server accepts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import openai
from pydantic import BaseModel

from ori.chat.dialect import Dialect
from ori.chat.endpoint import Endpoint
from ori.chat.protocols import Message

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
