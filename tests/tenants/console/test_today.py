from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from calls.models import Call, Emergency
from outreach.models import Thread
from tenants.models import Change, Tenant
from tenants.scope import tenant_scope
from tests.tenants.console.rows import busy_customer, words
from tests.tenants.diary import at, book


def buttons(client):
    page = BeautifulSoup(client.get("/admin/").text, "lxml")
    return [form["action"] for form in page.select("#waiting form")]


def test_everything_that_waits_can_be_cleared_once_and_by_post_alone(owner, plumbing):
    busy_customer(plumbing, "Dana")
    Change.objects.all().delete()
    waiting = buttons(owner)
    queues = [url.split("/")[3] for url in waiting]
    assert queues == ["emergencies", "handovers", "messages", "texts", "emails", "leads"]
    assert {owner.get(url).status_code for url in waiting} == {405}
    assert {owner.post(url).status_code for url in waiting * 2} == {302}
    assert "Nothing right now" in words(owner.get("/admin/"))
    assert [change.who for change in Change.objects.all()] == ["member"] * 6
    assert Emergency.objects.get().acknowledged_by == "member"


def test_neither_a_viewer_nor_another_business_can_clear(owner, plumbing, rival, staff, become):
    busy_customer(plumbing, "Dana")
    ours = buttons(owner)
    busy_customer(rival, "Robin")
    become("viewer")
    assert buttons(owner) == []
    assert {owner.post(url).status_code for url in ours} == {403}
    owner.force_login(staff)
    theirs = set(buttons(owner)) - set(ours)
    become("owner")
    owner.force_login(plumbing.membership_set.get().user)
    assert {owner.post(url).status_code for url in theirs} == {404}
    assert owner.post("/admin/waiting/messages/nonsense/clear/").status_code == 404


def test_a_possible_opt_out_cannot_be_waved_away(owner, plumbing):
    busy_customer(plumbing, "Dana")
    Thread.objects.update(paused=True)
    pk = Thread.objects.get().pk
    owner.post(f"/admin/waiting/handovers/{pk}/clear/")
    assert owner.post(f"/admin/waiting/paused/{pk}/clear/").status_code == 404
    assert "Possible opt-outs: 1" in words(owner.get("/admin/"))


def test_clearing_never_leads_off_the_site(owner, plumbing):
    busy_customer(plumbing, "Dana")
    assert owner.post(buttons(owner)[0], {"next": "//elsewhere.example/"}).url == "/admin/"


def test_the_charts_and_a_calls_page_show_what_was_recorded(owner, plumbing):
    busy_customer(plumbing, "Dana")
    busy_customer(plumbing, "Eli")
    page = words(owner.get("/admin/"))
    for figure in ["4 calls", "400 ms", "Recognition 110 ms", "US$0.50", "2 lines stopped"]:
        assert figure in page
    call = Call.objects.filter(disposition="message").first()
    page = words(owner.get(f"/admin/calls/call/{call.pk}/change/"))
    assert "110 ms" in page and "400 ms" in page and "US$0.2500" in page


def simulated_call(tenant):
    ended = timezone.now()
    began = ended - timedelta(seconds=61)
    Call.objects.create(tenant=tenant, channel="simulated", started_at=began, ended_at=ended)


@pytest.mark.parametrize("is_demo", [True, False])
def test_only_a_demo_has_time_and_cost_charts_before_a_real_call(owner, plumbing, is_demo):
    Tenant.objects.filter(pk=plumbing.pk).update(is_demo=is_demo)
    simulated_call(plumbing)
    page = words(owner.get("/admin/"))
    assert page.count("Demo data:") == 2 * is_demo
    assert ("US$0.026 a call" in page) == ("Recognition" in page) == is_demo


def test_real_times_and_costs_replace_the_demos_and_never_mix_with_them(owner, plumbing):
    Tenant.objects.filter(pk=plumbing.pk).update(is_demo=True)
    simulated_call(plumbing)
    busy_customer(plumbing, "Dana")
    page = words(owner.get("/admin/"))
    assert "Demo data:" not in page and "US$0.25 " in page and "400 ms" in page


def test_today_is_each_businesss_own(monday, client, staff, plumbing, rival):
    book(plumbing, at(1, 15), name="Toronto afternoon")
    book(plumbing, at(2, 1), name="Toronto small hours", by_hand=True)
    with tenant_scope(rival):
        book(rival, at(2, 1), name="Vancouver evening", by_hand=True)
    client.force_login(staff)
    today, later = words(client.get("/admin/")).split("After today")
    assert "Toronto afternoon" in today and "Vancouver evening" in today
    assert "Toronto small hours" in later and "Toronto small hours" not in today


@pytest.mark.parametrize("page", ["calls/call", "outreach/thread", "tenants/blockedtime"])
def test_an_empty_list_says_what_to_do_next(owner, page):
    response = owner.get(f"/admin/{page}/")
    assert response.context["cl"].model_admin.place.hint in words(response)
