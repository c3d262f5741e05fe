import pytest
from django.core.management import CommandError

from tenants.business.readiness import setup_problems
from tenants.management.base import tenant_called
from tenants.models import Tenant
from tenants.scope import across_tenants


def test_naming_a_demo_business_on_a_new_installation_creates_it(db):
    assert tenant_called("demo-library").is_demo
    with across_tenants():
        assert [problem for each in Tenant.objects.all() for problem in setup_problems(each)] == []


def test_demo_businesses_that_were_deleted_stay_deleted(rival):
    with pytest.raises(CommandError, match="There are: rival"):
        tenant_called("demo-library")
