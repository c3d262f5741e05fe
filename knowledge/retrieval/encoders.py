"""The model behind a vector set."""

from knowledge.models import EmbeddingService
from ori.embeddings import Embedder, embedder


class EmbeddingFailed(RuntimeError):
    """Vectors cannot be had just now. Search goes on by words."""


def encoder(model: str, service: EmbeddingService | None, *, patient: bool = False) -> Embedder:
    return embedder(model)
