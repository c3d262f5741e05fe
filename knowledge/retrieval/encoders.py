"""The model behind a vector set: a local one, or a tenant's OpenAI-compatible service."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import requests
from pydantic import BaseModel, FiniteFloat, ValidationError

from knowledge.models import EmbeddingService, VectorSet
from ori.ml.embeddings import Embedder, Vectors, embedder, unit_rows
from ori.net import outbound
from tenants.business.spend import OverBudget, reserve

PASSING_FAULTS = {408, 429, 500, 502, 503, 504}
MAX_WAIT_S = 60
MAX_ANSWER_MB = 64
MAX_DIMENSIONS = 16_000


class EmbeddingFailed(RuntimeError):
    """Vectors cannot be had just now. Search goes on by words."""


class Item(BaseModel):
    index: int = 0  # Gemini leaves a zero out.
    embedding: list[FiniteFloat]


class Reply(BaseModel):
    data: list[Item]
    usage: dict[str, object] | None = None


def encoder(model: str, service: EmbeddingService | None, *, patient: bool = False) -> Embedder:
    """Ingestion is patient with a slow or busy service. A person waiting on a search is not."""
    if service is None:
        return embedder(model)
    return HostedEmbedder(service, model, *((5, 60) if patient else (1, 3)))


def embed_for(vector_set: VectorSet, texts: Sequence[str], *, patient: bool = False) -> Vectors:
    rows = encoder(vector_set.model, vector_set.service, patient=patient).embed(texts)
    if rows.shape[1] != vector_set.dimensions:
        raise EmbeddingFailed(f"{vector_set.model} has changed the length of its vectors.")
    return rows


@dataclass(frozen=True)
class HostedEmbedder:
    service: EmbeddingService
    model: str
    attempts: int
    timeout_s: float

    def embed(self, texts: Sequence[str]) -> Vectors:
        # No tokeniser makes more than a token of each byte.
        most = sum(len(text.encode()) for text in texts)
        try:
            reservation = reserve(self.service.tenant, self._cost(most), purpose="embeddings")
        except OverBudget as error:
            raise EmbeddingFailed(str(error)) from error
        try:
            body = self._post(texts)
        except EmbeddingFailed:
            reservation.settle(Decimal(0))
            raise
        try:
            reply = Reply.model_validate_json(body)
        except ValidationError as error:
            raise EmbeddingFailed(f"{self.model} answered with no embeddings.") from error
        if isinstance(used := (reply.usage or {}).get("total_tokens"), int):
            reservation.settle(self._cost(min(max(used, 0), most)))

        items = sorted(reply.data, key=lambda item: item.index)
        lengths = {len(item.embedding) for item in items}
        is_whole = [item.index for item in items] == list(range(len(texts))) and len(lengths) == 1
        if not is_whole or not 0 < min(lengths) <= MAX_DIMENSIONS:
            raise EmbeddingFailed(f"{self.model} did not give one vector for each text.")
        return unit_rows(np.array([item.embedding for item in items], np.float32))

    def _cost(self, tokens: int) -> Decimal:
        return Decimal(self.service.price) * tokens / 1_000_000

    def _post(self, texts: Sequence[str]) -> bytes:
        key = self.service.key
        wait = 0.0
        for attempt in range(self.attempts):
            time.sleep(wait)
            wait = 2.0**attempt
            try:
                with (
                    outbound.session() as session,
                    session.post(
                        f"{self.service.url.rstrip('/')}/embeddings",
                        json={"model": self.model, "input": list(texts)},
                        headers={"Authorization": f"Bearer {key}"} if key else {},
                        timeout=self.timeout_s,
                        allow_redirects=False,
                        stream=True,
                    ) as response,
                ):
                    if response.status_code == 200:
                        return _body(response)
            except outbound.ForbiddenAddress as error:
                raise EmbeddingFailed(str(error)) from error
            except requests.RequestException as error:
                problem = f"could not be reached ({type(error).__name__})"
                continue
            problem = f"answered HTTP {response.status_code}"
            if response.status_code not in PASSING_FAULTS:
                break
            if (asked := response.headers.get("Retry-After", "")).isdecimal():
                wait = min(int(asked), MAX_WAIT_S)
        raise EmbeddingFailed(f"The service for {self.model} {problem}.")


def _body(response: requests.Response) -> bytes:
    body = bytearray()
    for piece in response.iter_content(2**16):
        body += piece
        if len(body) > MAX_ANSWER_MB * 2**20:
            raise EmbeddingFailed(f"The service's answer was over {MAX_ANSWER_MB} MB.")
    return bytes(body)
