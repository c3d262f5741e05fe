from knowledge.models.corpus import Collection, Document, EmbeddingService, Passage, Source
from knowledge.models.index import Embedding, Posting, VectorSet

__all__ = [
    "Collection",
    "Document",
    "Embedding",
    "EmbeddingService",
    "Passage",
    "Posting",
    "Source",
    "VectorSet",
]
