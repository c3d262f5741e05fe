"""Demo data: the demo plumber's widget, and a made-up privacy notice for it."""

from pathlib import Path

from calls.embed.models import Widget
from knowledge.demo import stock
from knowledge.models import Collection
from tenants import demo as plumbing

PRIVACY = Path(__file__).parent / "demo_texts" / "privacy.md"


def create_widget() -> Widget:
    """Unless it is already there: edits to it are kept. It lists no website, so only previews."""
    tenant = plumbing.create()
    if widget := Widget.objects.filter(tenant=tenant).first():
        return widget
    stock(tenant, "Privacy", [PRIVACY], for_customers=False)
    theirs = Collection.objects.filter(tenant=tenant)
    widget = Widget.objects.create(
        tenant=tenant, name="Website (demo data)", privacy=theirs.get(slug="privacy")
    )
    widget.collections.set(theirs.filter(slug="faq"))
    return widget
