from datetime import timedelta

from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from outreach.compliance.consent import record_consent
from outreach.models import Consent, Prospect
from tenants.scope import tenant_scope


def add(tenant, number, basis, days_ago=1):
    given_at = timezone.now() - timedelta(days=days_ago)
    with tenant_scope(tenant):
        Prospect.objects.get_or_create(tenant=tenant, number=number)
        record_consent(tenant, number, Consent.Basis(basis), evidence="A form.", given_at=given_at)


def listed(client):
    with CaptureQueriesContext(connection) as made:
        page = BeautifulSoup(client.get("/admin/outreach/prospect/").content, "lxml")
    return [cell.get_text(strip=True) for cell in page.select(".field-consent")], len(made)


def test_the_list_shows_the_consent_that_counts_with_no_query_for_each_row(client, staff, plumbing):
    client.force_login(staff)
    add(plumbing, "+14165550150", "express", days_ago=9)
    _, queries = listed(client)

    add(plumbing, "+14165550150", "purchase")
    add(plumbing, "+14165550151", "inquiry", days_ago=200)
    add(plumbing, "+12125550152", "purchase")
    add(plumbing, "+12125550153", "express", days_ago=9)
    add(plumbing, "+12125550153", "purchase")

    assert listed(client) == (["Purchase", "None", "None", "Express"], queries)
