"""Demo data: a small philosophy library, and the demo plumber's FAQ."""

from collections.abc import Iterable
from pathlib import Path

from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.sources import slug_for
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.draft import Draft
from knowledge.reading.formats import read
from tenants.hooks import demo as plumbing
from tenants.models import Tenant

TEXTS = Path(__file__).parent / "demo_texts"


def create() -> Tenant:
    """Make demo-library and both collections, unless they are there: edits to them are kept."""
    library, _ = Tenant.objects.get_or_create(
        slug="demo-library", defaults={"name": "Demo Library", "is_demo": True}
    )
    stock(library, "Philosophy", sorted(TEXTS.glob("philosophy/*.md")), for_customers=False)
    stock(plumbing.create(), "FAQ", [TEXTS / "plumbing-faq.md"], for_customers=True)
    return library


def stock(tenant: Tenant, name: str, files: Iterable[Path], *, for_customers: bool) -> None:
    collection, created = Collection.objects.get_or_create(
        tenant=tenant, slug=slug_for(name), defaults={"name": name, "for_customers": for_customers}
    )
    if created:
        drafts = (draft for file in files for draft in read(file.name, file.read_bytes()))
        save_texts(collection, [draft for draft in drafts if isinstance(draft, Draft)])
        catch_up(collection)
