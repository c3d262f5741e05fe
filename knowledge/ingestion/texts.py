"""Documents that arrive as text, from the API or from code, with no file behind them."""

from collections.abc import Iterable

from knowledge.ingestion.store import Incoming, Outcome, fingerprint, save_documents
from knowledge.models import Collection, Document
from knowledge.reading.draft import Draft
from knowledge.reading.formats import finish
from ori.files.plaintext import Unreadable


def save_texts(collection: Collection, drafts: Iterable[Draft]) -> list[tuple[Document, Outcome]]:
    """Save all of them, or none if one raises Unreadable. Embedding is left to the caller."""
    batch = []
    for draft in drafts:
        finished = finish(draft)
        if isinstance(finished, Unreadable):
            raise Unreadable(f"{draft.name[:80]}: {finished}")
        batch.append(Incoming(finished, "text", fingerprint(finished)))
    return save_documents(collection, batch)
