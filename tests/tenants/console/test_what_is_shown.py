"""Searches, exports, studios, history, deletes and refusals, on every page that has one."""

from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from calls.models import Call, Widget
from knowledge.models import Collection, Question
from outreach.api.schemas import prospects
from outreach.models import Campaign, Lead, Prospect
from tenants.admin.base import TenantAdmin
from tenants.models import BlockedTime, Contact, Membership, Technician, Tenant
from tenants.scope import tenant_scope
from tests.tenants.console.pages import OpenForm
from tests.tenants.console.rows import busy_customer, words
from tests.tenants.diary import at, book

PAGES = [page for page in admin.site._registry.values() if isinstance(page, TenantAdmin)]


def url_of(page, name, *args):
    return reverse(f"admin:{page.opts.app_label}_{page.opts.model_name}_{name}", args=args)


def link(response, text):
    links = BeautifulSoup(response.text, "lxml").select("a[href]")
    return next((each["href"] for each in links if text in each.text), None)


@pytest.mark.parametrize(("stored", "typed"), [("René", "rene"), ("Lukasz", "ŁUKASZ")])
def test_every_search_ignores_accents(owner, plumbing, stored, typed):
    busy_customer(plumbing, stored)
    busy_customer(plumbing, "Other")
    found = {}
    for page in (each for each in PAGES if each.search_fields):
        plain, accented = (
            list(owner.get(url_of(page, "changelist"), {"q": q}).context["cl"].result_list)
            for q in (stored, typed)
        )
        assert plain == accented
        found[page.opts.model_name] = len(accented)
    expected = {"contact": 1, "appointment": 1, "call": 3, "thread": 1, "lead": 1, "change": 1}
    assert found.items() >= expected.items()
    everything = dict(owner.get("/admin/search/", {"q": typed}).context["found"])
    assert everything.keys() >= {"Customers", "Appointments", "Calls", "Texts"}
    prospect = Prospect.objects.create(tenant=plumbing, number="+14165550151", name=stored)
    assert list(prospects(search=typed)) == [prospect]


def test_a_percent_sign_is_searched_for_as_itself(owner, plumbing):
    Contact.objects.bulk_create(Contact(tenant=plumbing, name=x) for x in ("100% Tile", "Tom"))
    assert owner.get("/admin/tenants/contact/?q=%25").context["cl"].result_count == 1


@pytest.fixture
def collection(plumbing):
    return Collection.objects.create(tenant=plumbing, name="Facts", slug="facts")


def asked(collection, text, **more):
    return Question.objects.create(
        tenant=collection.tenant,
        collection=collection,
        text=text,
        pseudonym="a",
        conversation=uuid4(),
        **more,
    )


def test_an_export_has_the_rows_that_the_list_shows(owner, plumbing, collection):
    for name in ("Alice", "Bob"):
        busy_customer(plumbing, name)
        asked(collection, f"Is {name} right?", refused=name == "Alice")
    for url, button in [
        ("outreach/lead/?q=alice", "Export CSV"),
        ("knowledge/question/?q=alice&o=2", "Export CSV"),
        ("knowledge/question/?refused__exact=1", "Export JSONL"),
    ]:
        exported = owner.get(link(owner.get(f"/admin/{url}"), button)).text
        assert "Alice" in exported and "Bob" not in exported
    assert owner.get("/admin/outreach/lead/export/?created_at=soon").status_code == 404
    assert Lead.objects.count() == 2


def test_every_studio_opens_on_the_chosen_business(owner, member, plumbing, rival, collection):
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role="owner")
        theirs = Collection.objects.create(tenant=rival, name="Theirs", slug="theirs")
    for tenant, own in [(rival, theirs), (plumbing, collection)]:
        owner.post("/admin/businesses/choose/", {"business": tenant.slug})
        for studio in ("/studio/", "/studio/texts/"):
            assert owner.get(studio, follow=True).context["tenant"] == tenant
        assert f"yet at {tenant}" in owner.get(reverse("studio:freight")).text
        assert owner.get("/ask/").url == reverse("ask:chat", args=[own.pk])
        assert owner.get("/referee/").url == reverse("referee:desk", args=[tenant.slug])
    named = owner.get("/studio/?business=rival")
    assert owner.get(link(named, "Texts"), follow=True).context["tenant"] == rival


@pytest.mark.parametrize("role", ["owner", "agent", "viewer"])
def test_history_is_for_owners(owner, plumbing, become, role):
    busy_customer(plumbing, "Alice")
    become(role)
    rows = [(page, row) for page in PAGES if (row := page.model.objects.first())]
    answers = {owner.get(url_of(page, "history", row.pk)).status_code for page, row in rows}
    assert len(rows) > 8 and (answers == {200} if role == "owner" else 200 not in answers)
    settings = owner.get(f"/admin/tenants/tenant/{plumbing.pk}/change/")
    assert ("/history/" in settings.text) is (role == "owner")


def test_a_collection_s_delete_says_what_goes_and_what_uses_it(owner, plumbing, collection, become):
    asked(collection, "Why?")
    Campaign.objects.create(tenant=plumbing, name="Spring", offer="Taps.", facts=collection)
    Widget.objects.create(tenant=plumbing, name="Front page").collections.add(collection)
    one = f"/admin/knowledge/collection/{collection.pk}/delete/"
    ticked = {"action": "delete_selected", "_selected_action": collection.pk}
    for page in (owner.get(one), owner.post("/admin/knowledge/collection/", ticked)):
        assert "Questions: 1" in words(page)
        assert "1 campaign (Spring) will be left without it as “facts”" in words(page)
        assert "(Front page) will be left without it as “public collections”" in words(page)

    become("agent")
    assert "permission to delete the following types of objects: questions" in words(owner.get(one))
    assert owner.post(one, {"post": "yes"}).status_code == 403
    assert owner.post("/admin/knowledge/collection/", ticked | {"post": "yes"}).status_code == 403
    Question.objects.get().delete()
    owner.post(one, {"post": "yes"})
    assert not Collection.objects.exists()


def test_a_customer_s_delete_names_their_appointments(owner, plumbing):
    contact = book(plumbing, at(2, 10)).contact
    page = words(owner.get(f"/admin/tenants/contact/{contact.pk}/delete/"))
    assert "Identities: 1" in page and "1 appointment (Priya Raman) will be left" in page


def test_removing_a_technician_takes_nothing_unsaid(owner, plumbing):
    mike = plumbing.technician_set.create(name="Mike")
    BlockedTime.objects.create(
        tenant=plumbing, technician=mike, starts_at=at(2, 8), ends_at=at(2, 9)
    )
    page = OpenForm(owner, f"/admin/tenants/tenant/{plumbing.pk}/change/")
    told = page.send(**{"technician_set-1-DELETE": "on"})
    assert "Removing Mike would also delete 1 blocked time" in told.text
    assert Technician.objects.count() == 2


def test_a_403_gives_the_cause_and_a_way_back(owner, plumbing, become):
    booked = book(plumbing, at(2, 10))
    cancel = f"/admin/tenants/appointment/{booked.pk}/cancel/"
    become("agent")
    owner.post(cancel)
    assert "cancelled, closed or revoked already" in words(owner.get(cancel))
    become("viewer")
    page = owner.get("/admin/tenants/apikey/", headers={"Referer": "http://testserver/admin/team/"})
    assert page.status_code == 403 and f"You are a viewer at {plumbing}" in words(page)
    assert link(page, "Go back").endswith("/admin/team/") and link(page, "console") == "/admin/"
    assert "Only an owner may" in words(owner.get("/admin/privacy/retention/"))
    elsewhere = owner.get("/nowhere", headers={"Referer": "https://example.com/"})
    assert elsewhere.status_code == 404 and link(elsewhere, "Go back") is None


@pytest.mark.parametrize(
    "page", ["contact/{}/timeline/", "contact/{}/merge/", "appointment/{}/cancel/"]
)
def test_another_business_s_row_reads_as_one_that_never_was(owner, rival, page):
    with tenant_scope(rival):
        booked = book(rival, at(2, 14))
    pk = booked.contact_id if "contact" in page else booked.pk
    theirs, nobodys = (owner.get(f"/admin/tenants/{page.format(x)}") for x in (pk, pk + 1000))
    assert (theirs.status_code, theirs.text) == (nobodys.status_code, nobodys.text)
    assert "may have been deleted" in words(theirs)


def test_a_stranger_and_an_expired_form_get_a_page_too(db):
    visitor = Client(enforce_csrf_checks=True)
    assert "may be mistyped" in words(visitor.get("/nowhere"))
    assert "That form has expired" in words(visitor.post("/admin/login/"))


@pytest.mark.parametrize("detail", ["notes", "email", "access", "site_name"])
def test_a_call_is_found_by_its_message_and_other_details(owner, plumbing, detail):
    Call.objects.create(tenant=plumbing, channel="phone", result={detail: "About the invoice"})
    assert "Calls" in dict(owner.get("/admin/search/?q=invoice").context["found"])
    assert owner.get("/admin/calls/call/?q=invoice").context["cl"].result_count == 1


@pytest.mark.parametrize(("role", "is_offered"), [("viewer", False), ("agent", True)])
def test_the_widget_is_offered_to_those_who_may_open_it(owner, plumbing, become, role, is_offered):
    Tenant.objects.update(slug="demo-plumbing", is_demo=True)
    Widget.objects.create(tenant=plumbing)
    become(role)
    assert ("Open the widget" in words(owner.get("/admin/start/"))) is is_offered


def test_a_business_where_they_only_look_offers_no_changes(owner, member, plumbing, rival):
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role="viewer")
        Contact.objects.create(tenant=rival, name="Robin")
    Contact.objects.create(tenant=plumbing, name="Dana")
    for tenant, may_change in ((rival, False), (plumbing, True)):
        listed = owner.get("/admin/tenants/contact/", {"tenant__id__exact": tenant.pk}).text
        for offer in ("contact/add/", "contact/import/", "delete_selected"):
            assert (offer in listed) is may_change
    for page in ("add", "import"):
        refusal = owner.get(f"/admin/tenants/contact/{page}/", {"tenant": rival.pk})
        assert refusal.status_code == 403 and f"a viewer at {rival}" in refusal.text
