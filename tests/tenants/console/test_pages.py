"""What must hold on every page that the console draws for itself, and on its busy lists."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from outreach.hooks.demo_history import simulated_text
from tenants.customers.contacts import remember_contact
from tenants.models import Appointment, Membership, Tenant
from tenants.scope import across_tenants, tenant_scope
from tests.tenants.console.rows import busy_customer, words
from tests.tenants.diary import at

OWN_PAGES = ["", "waiting/", "week/", "search/?q=a", "businesses/", "team/", "settings/", "start/"]
LISTS = [
    "calls/call",
    "calls/emergency",
    "outreach/thread",
    "outreach/message",
    "outreach/lead",
    "outreach/email",
    "outreach/suppression",
    "tenants/contact",
    "tenants/appointment",
    "tenants/blockedtime",
    "tenants/change",
    "tenants/tenant",
]
PAGES = [f"/admin/{page}" for page in [*OWN_PAGES, *(f"{each}/" for each in LISTS)]]


def queries(client):
    counts = {}
    for page in PAGES:
        with CaptureQueriesContext(connection) as made:
            assert client.get(page).status_code == 200, page
        counts[page] = len(made)
    return counts


def grown(before, after):
    return [page for page in PAGES if after[page] > before[page]]


def test_more_rows_and_more_businesses_take_no_more_queries(client, staff, plumbing, rival):
    client.force_login(staff)
    busy_customer(plumbing, "Dana")
    few = queries(client)
    with across_tenants():
        more = [Tenant.objects.create(name=name, slug=name) for name in "xyz"]
    for tenant in [plumbing, plumbing, rival, *more]:
        busy_customer(tenant, "Dana")
    assert grown(few, queries(client)) == []


@pytest.mark.slow
def test_one_business_takes_no_more_queries_as_it_fills(owner, plumbing):
    busy_customer(plumbing, "Dana")
    few = queries(owner)
    for _ in range(5):
        busy_customer(plumbing, "Dana")
    assert grown(few, queries(owner)) == []


def test_text_stays_text_assets_are_local_and_the_rival_is_unseen(owner, plumbing, rival):
    markup = '<a id="planted">a</a>'
    Tenant.objects.update(name=markup)
    contact = busy_customer(plumbing, markup)
    theirs = busy_customer(rival, "Rival")
    details = [
        f"/admin/tenants/contact/{contact.pk}/timeline/",
        f"/admin/tenants/appointment/{Appointment.objects.get().pk}/change/",
        "/admin/businesses/ready/",
        f"/admin/search/?q={markup}",
    ]
    for url in [*PAGES, *details]:
        response = owner.get(url)
        page = BeautifulSoup(response.text, "lxml")
        assert "planted" in response.text and not page.select("#planted"), url
        assert "Rival" not in response.text, url
        assets = [each.get("src") or each["href"] for each in page.select("[src], link[href]")]
        assert all(asset.startswith(("/static/", "/admin/")) for asset in assets), url
    assert owner.get(f"/admin/tenants/contact/{theirs.pk}/timeline/").status_code == 404
    for page in ["week", "week/close", "team", "businesses/ready"]:
        assert owner.get(f"/admin/{page}/?business=rival").status_code == 404
    assert owner.post("/admin/businesses/choose/", {"business": "rival"}).status_code == 404


def test_a_plumbers_sidebar_is_short(owner):
    rows = [row.title for row in owner.get("/admin/").context["nav"]["rows"]]
    assert rows[:5] == ["Today", "Week", "Calls", "Inbox", "Customers"]
    assert len(rows) <= 10 and not {"Freight", "Campaigns", "Operator"} & set(rows)
    assert "/admin/calls/load/" in owner.get("/admin/settings/").text


def test_picking_a_business_narrows_lists_but_breaks_no_link(client, staff, plumbing, rival):
    ours = busy_customer(plumbing, "Dana")
    busy_customer(rival, "Robin")
    client.force_login(staff)
    assert "Choose a business" in words(client.get("/admin/week/"))
    assert "Demo Plumbing" not in words(client.get("/admin/businesses/?q=(604) 555-0100"))
    client.post("/admin/businesses/choose/", {"business": "rival"})
    for page in ["", "week/", "calls/call/", "search/?q=n"]:
        shown = words(client.get(f"/admin/{page}"))
        assert "Robin" in shown and "Dana" not in shown, page
    assert "Dana" in words(client.get(f"/admin/tenants/contact/{ours.pk}/timeline/"))

    form = client.get("/admin/tenants/appointment/add/").url
    client.post("/admin/businesses/choose/", {"business": "demo-plumbing"})
    given = {"name": "Second tab", "starts_at": "2031-03-03T10:00", "key": "0" * 32}
    client.post(form, given)
    with across_tenants():
        assert Appointment.objects.get(name="Second tab").tenant == rival


def test_a_pick_gives_no_access_once_the_role_is_gone(owner, member, rival):
    busy_customer(rival, "Robin")
    with tenant_scope(rival):
        joined = Membership.objects.create(tenant=rival, user=member)
        owner.post("/admin/businesses/choose/", {"business": "rival"})
        joined.delete()
    assert "Robin" not in owner.get("/admin/").text


def test_a_customer_who_gave_no_details_is_listed_by_their_caller_id(owner, plumbing):
    remember_contact(plumbing, caller_number="+14165550177", name="", phone="", address="")
    assert "+14165550177" in words(owner.get("/admin/tenants/contact/"))


def test_the_send_log_opens_on_the_latest_text(owner, plumbing):
    for day in (3, 2):
        simulated_text(plumbing, at=at(day, 9), to="+14165550177", recipient="caller", body="Hi")
    listed = owner.get("/admin/outreach/message/").context["cl"].result_list
    assert [each.created_at for each in listed] == [at(3, 9), at(2, 9)]


def test_a_timeline_holds_one_customers_calls_texts_and_appointments(owner, plumbing):
    contact = busy_customer(plumbing, "Dana")
    busy_customer(plumbing, "Eli")
    entries = owner.get(f"/admin/tenants/contact/{contact.pk}/timeline/").context["entries"]
    assert sorted(each.title.split()[0] for each in entries) == (
        ["Appointment"] + ["Call"] * 3 + ["Text"] * 2
    )
    times = [each.at for each in entries]
    assert times == sorted(times, reverse=True)


@pytest.mark.parametrize("typed", ["dana", "WHITFIELD dana", "({0}) {1}-{2}", "+1 {0}.{1}.{2}"])
def test_search_takes_names_and_numbers_as_typed(owner, plumbing, typed):
    number = busy_customer(plumbing, "Dana Whitfield").phone
    busy_customer(plumbing, "Eli")
    typed = typed.format(number[2:5], number[5:8], number[8:])
    found = dict(owner.get("/admin/search/", {"q": typed}).context["found"])
    assert [each.title for each in found["Customers"]] == ["Dana Whitfield"]
    assert (len(found["Calls"]), len(found["Texts"])) == (3, 2)
    assert owner.get("/admin/tenants/contact/", {"q": typed}).context["cl"].result_count == 1


@pytest.mark.parametrize("odd", ["\0", "%", "²", "9" * 40, "x " * 3000, "0001-01-01"])
def test_odd_addresses_are_answered_and_never_crash(owner, odd):
    for page, name in [("search", "q"), ("week", "day"), ("week", "moving"), ("team", "tenant")]:
        assert owner.get(f"/admin/{page}/", {name: odd}).status_code in {200, 404}
