from datetime import timedelta

import pytest
from django.urls import reverse

from calls.models import Call
from tenants.models import Change, Contact, Membership
from tenants.privacy.retention import days_of
from tenants.scope import tenant_scope
from tests.tenants.console.rows import words
from tests.tenants.privacy.lives import IDA, ZEB, books_by_phone, rings, rows_like

ERASE = {"who": "416-555-0187", "verb": "erase", "understood": "on", "cancel": "on"}


def test_an_owner_previews_and_then_erases(plumbing, owner):
    books_by_phone(plumbing, ZEB)
    books_by_phone(plumbing, IDA, caller_id="", phone=ZEB.number[2:])
    page, customer = reverse("admin:person"), Contact.objects.get(name=ZEB.name)
    timeline = owner.get(reverse("admin:tenants_contact_timeline", args=[customer.pk]))
    assert f"customer={customer.pk}" in timeline.text
    preview = words(owner.get(page, {"customer": customer.pk, **ERASE}))
    assert f"Named as {ZEB.name}" in preview and f"Customer: {IDA.name}" in preview

    hers = f"contact:{Contact.objects.get(name=IDA.name).pk}"
    for unready in ({"also": hers}, {"cancel": []}, {"understood": []}, {"who": "555"}):
        assert owner.post(page, ERASE | unready).status_code == 200
        assert Contact.objects.count() == 2

    assert "Erased. Customer records: 1." in owner.post(page, ERASE, follow=True).text
    assert not rows_like(ZEB.last) and Contact.objects.get().name == IDA.name
    assert Change.objects.get().who == "owner-of-demo-plumbing"


@pytest.mark.parametrize("role", ["agent", "viewer"])
def test_nobody_else_may(plumbing, owner, role):
    rings(plumbing, ZEB.number)
    Membership.objects.update(role=role)
    for page in map(reverse, ["admin:person", "admin:retention"]):
        assert owner.get(page).status_code == owner.post(page, ERASE).status_code == 403
    assert Call.objects.exists()


def test_another_businesss_customer_is_not_found(plumbing, rival, owner):
    with tenant_scope(rival):
        theirs = Contact.objects.create(tenant=rival, name=ZEB.name)
    for query in (f"customer={theirs.pk}", "business=rival", "customer=x"):
        assert owner.post(f"{reverse('admin:person')}?{query}", ERASE).status_code == 404


def test_a_period_that_would_delete_something_takes_a_second_press(plumbing, owner, clock):
    rings(plumbing, ZEB.number)
    clock.now += timedelta(days=3)
    page = reverse("admin:retention")
    assert owner.post(page, {"calls": 0}).status_code == 200
    assert owner.post(page, {"calls": 30}).status_code == 302

    warning = owner.post(page, {"calls": 2})
    assert "Calls and transcripts:1" in words(warning) and days_of(plumbing) == {"calls": 30}
    confirmed = {"confirmed": warning.context["asked"]}
    assert owner.post(page, {"calls": 1, **confirmed}).status_code == 200
    owner.post(page, {"calls": 2, **confirmed})

    assert days_of(plumbing) == {"calls": 2}
    assert "Calls and transcripts: 30 days → 2 days" in Change.objects.first().what
    owner.post(page, {})
    assert days_of(plumbing) == {}
