from knowledge.models.chat import Invitation, Question, Tally
from knowledge.models.corpus import Collection, Document, EmbeddingService, Passage, Source
from knowledge.models.index import Embedding, Posting, VectorSet
from knowledge.models.unanswered import Unanswered

__all__ = [
    "Collection",
    "Document",
    "Embedding",
    "EmbeddingService",
    "Invitation",
    "Passage",
    "Posting",
    "Question",
    "Source",
    "Tally",
    "Unanswered",
    "VectorSet",
]
