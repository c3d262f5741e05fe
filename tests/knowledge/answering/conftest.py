import pytest

from knowledge.hooks import demo
from knowledge.models import Collection
from tenants.scope import across_tenants, tenant_scope
from tests.local_model import local_model_url  # noqa: F401


@pytest.fixture
def philosophy(db):
    """The demo library's collection, with its tenant's scope entered."""
    with across_tenants():
        tenant = demo.create()
    with tenant_scope(tenant):
        yield Collection.objects.get()
