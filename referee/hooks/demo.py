"""Demo data: a short draft with faults in it, to check against the demo library."""

from pathlib import Path

from knowledge.hooks import demo as library
from knowledge.models import Collection
from referee.drafts import Draft, read_draft
from referee.papers.authors import Author
from tenants.models import Tenant

LIBRARY = "demo-library"
SAMPLE = Path(__file__).parent / "demo_texts" / "draft.md"


def create() -> Tenant:
    """Only the library. Drafts are private, so each author who tries the sample gets their own."""
    return library.create()


def draft() -> Draft:
    return read_draft(SAMPLE.read_bytes(), SAMPLE.name)


def collection_for(author: Author) -> Collection | None:
    """What the sample is written against, if that is open to this author."""
    is_library = author.tenant.slug == LIBRARY and author.tenant.is_demo
    return author.collections.filter(slug="philosophy").first() if is_library else None
