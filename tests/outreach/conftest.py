import pytest

from outreach.hooks import demo
from tenants.scope import across_tenants, tenant_scope


@pytest.fixture
def agency(db):
    """The demo agency with no FAQ, which takes a model to index, and with its scope entered."""
    with across_tenants():
        tenant = demo.agency(with_faq=False)
    with tenant_scope(tenant):
        yield tenant
