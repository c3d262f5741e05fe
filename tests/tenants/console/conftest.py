import pytest
from django.utils import timezone

from tenants.models import Membership
from tests.tenants.diary import NOW


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def become(member):
    return lambda role: Membership.objects.filter(user=member).update(role=role)


@pytest.fixture
def monday(monkeypatch):
    """Ask for it before signing in, or the session will have expired."""
    monkeypatch.setattr(timezone, "now", lambda: NOW)
