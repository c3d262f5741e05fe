import pytest

from calls.hooks import demo
from calls.models import Widget
from knowledge.hooks.demo import TEXTS, stock
from tenants.scope import tenant_scope
from tests.calls.widget.visitors import SITE, Visitor


@pytest.fixture
def bare(plumbing):
    """A widget with no documents."""
    return Widget.objects.create(tenant=plumbing, origins=[SITE])


@pytest.fixture
def widget(plumbing):
    """The demo's, with its FAQ and privacy notice."""
    stock(plumbing, "FAQ", [TEXTS / "plumbing-faq.md"], for_customers=True)
    made = demo.create_widget()
    made.origins = [SITE]
    made.save()
    return made


@pytest.fixture
def rivals(rival):
    """Another business's widget, on the same website."""
    with tenant_scope(rival):
        return Widget.objects.create(tenant=rival, origins=[SITE])


@pytest.fixture
def visitor(widget):
    return Visitor(widget)
