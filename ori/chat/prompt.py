"""What is asked of a model, spelled in the dialect that its server accepts."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import openai
from pydantic import BaseModel

from ori.chat.endpoint import Endpoint
from ori.chat.protocols import Message

# Servers differ on these, and say so with a 400 that names the parameter.
NEGOTIABLE = ("max_tokens", "temperature", "stream_options", "response_format")
# Hidden reasoning counts against the output limit, and would otherwise use all of it.
REASONING_TOKENS = 1024
# What a server's chat template may add to the messages.
TEMPLATE_TOKENS = 100


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[Message]
    max_tokens: int
    schema: type[BaseModel] | None = None

    def output_limit(self, endpoint: Endpoint) -> int:
        reasons = endpoint.reasoning_effort not in ("", "none")
        return self.max_tokens + (REASONING_TOKENS if reasons else 0)

    def greatest_cost(self, endpoint: Endpoint) -> Decimal:
        # No tokenizer makes more than one token of a byte.
        size = len(json.dumps(self.body(endpoint), ensure_ascii=False).encode(errors="replace"))
        return endpoint.cost(size + TEMPLATE_TOKENS, self.output_limit(endpoint))

    def body(self, endpoint: Endpoint, refused: Collection[str] = ()) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        body: dict[str, Any] = {
            "model": endpoint.model,
            "messages": list(self.messages),
            limit: self.output_limit(endpoint),
            "temperature": 0,
            "stream_options": {"include_usage": True},
        }
        if endpoint.reasoning_effort:
            body["reasoning_effort"] = endpoint.reasoning_effort
        if self.schema:
            # The SDK's only public way to put a schema into OpenAI's strict form.
            shape = openai.pydantic_function_tool(self.schema)["function"]["parameters"]
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": shape},
            }
            if "response_format" in refused:
                rule = f"Reply with only a JSON object that fits this schema: {json.dumps(shape)}"
                body["messages"].insert(0, Message(role="system", content=rule))
        return {name: value for name, value in body.items() if name not in refused}
