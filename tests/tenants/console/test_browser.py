"""An operator at a desk and a plumber on a phone, in Chromium."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from calls.hooks import demo_history
from knowledge.models import Collection
from outreach.models import Campaign, Message
from tenants.accounts import members
from tenants.models import ApiKey, Contact, Tenant
from tests.browser import chromium, sign_in
from tests.tenants.diary import at, book

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def using(page, stack, folder):
    """Short ways to act as a person would. Each look checks the width, and the hosts asked."""
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))

    def look(name):
        page.wait_for_load_state()
        page.screenshot(path=folder / f"{name}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        assert [url for url in fetched if not url.startswith((stack.url, "data:"))] == []

    return SimpleNamespace(
        look=look,
        follow=lambda name: page.get_by_role("link", name=name, exact=True).first.click(),
        press=lambda name: page.get_by_role("button", name=name, exact=True).first.click(),
        sees=lambda text: expect(page.locator("body")).to_contain_text(text),
    )


def test_an_operator_sets_up_a_business_calls_it_and_invites_its_owner(start_stack, tmp_path):
    stack = start_stack()
    with chromium(viewport={"width": 1360, "height": 860}) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        they = using(page, stack, tmp_path)
        sign_in(page, stack, "/admin/welcome/")
        for demo in ["Demo Plumbing", "Demo Web Agency", "Demo Freight", "Demo Library"]:
            button = page.locator(".tile", has_text=demo).first.get_by_role("link")
            assert page.request.get(stack.url + button.get_attribute("href")).ok

        they.follow("New business")
        page.get_by_role("link", name="Heating and cooling").click()
        page.get_by_label("Name", exact=True).fill("North End Heating")
        page.get_by_label("Owner's mobile").fill("(416) 555-0188")
        they.press("Set it up")
        they.look("ready")
        ready = page.url
        they.follow("Make a test call")
        for said, reply in [
            ("My furnace is making a rattling noise", "name"),
            ("Dana Whitfield", "Dana"),
        ]:
            page.get_by_label("Type what the caller says").fill(said)
            page.keyboard.press("Enter")
            expect(page.locator(".line.agent").last).to_contain_text(reply)
        page.goto(ready)
        they.sees("North End Heating has taken a call")

        they.follow("Invite the owner and their team")
        they.press("Make a link")
        they.press("Copy")
        they.sees("Copied")
        assert "/admin/join/" in page.evaluate("navigator.clipboard.readText()")
        they.look("team")

        # From here on, by keyboard alone.
        page.goto(f"{stack.url}/admin/")
        they.look("a-new-first-page")
        for key in ["Tab", "Tab", "Tab", "Enter"]:
            page.keyboard.press(key)
        they.sees("Demo Freight")
        they.look("businesses")
        page.get_by_role("button", name="Demo Web Agency").press("Enter")
        they.sees("Handovers: 1")
        expect(page.locator("#main")).not_to_contain_text("Emergencies")
        page.keyboard.press("/")
        page.keyboard.type("lambert\n")
        they.sees("Customers")
        page.get_by_role("link", name="Dee Lambert", exact=True).press("Enter")
        they.sees("three shops")


@pytest.mark.smoke
def test_a_crews_job_is_reassigned_and_marked_on_a_phone(
    monday, live_server, plumbing, owner, eager_tasks, tmp_path
):
    booked, raj = book(plumbing, at(1, 13)), plumbing.technician_set.create(name="Raj")
    session = {"name": "sessionid", "value": owner.session.session_key, "url": live_server.url}
    with chromium(**PHONE) as page:
        they = using(page, live_server, tmp_path)
        page.context.add_cookies([session])
        page.goto(f"{live_server.url}/admin/week/")
        page.get_by_label("Mark or reassign Priya Raman").click()
        they.follow("Reassign")
        page.get_by_label("Raj: free").check()
        they.press("Reassign")
        page.get_by_label("Raj on Monday").get_by_label("Mark or reassign").click()
        they.press("On the way")
        expect(page.locator(".job.on_the_way")).to_be_in_viewport()
        they.look("on-the-way")
    booked.refresh_from_db()
    assert booked.technician == raj and booked.texts.filter(kind="on_the_way").count() == 1


def test_a_plumber_runs_the_day_from_a_phone(live_server, plumbing, staff, eager_tasks, tmp_path):
    demo_history.create(timezone.now())
    token = members.invite(plumbing, role="owner", name="Sam", by=staff, now=timezone.now())
    with chromium(color_scheme="dark", **PHONE) as page:
        they = using(page, live_server, tmp_path)
        page.goto(f"{live_server.url}/admin/join/{token}/")
        they.look("join")
        page.get_by_label("Username").fill("sam")
        for field in page.get_by_label("Password").all():
            field.fill("a long wet afternoon")
        they.press("Join")
        they.sees("Emergencies: 1")
        they.press("Acknowledge")
        they.sees("Nobody else will be rung")
        expect(page.locator("#waiting")).not_to_contain_text("Emergencies")
        they.look("today")

        they.follow("Calls")
        they.look("calls")
        they.follow("Week")
        they.follow("Next week")
        page.locator(".free").first.click()
        page.get_by_label("Name").fill("Robin Ash")
        page.get_by_label("Their mobile").fill("416 555 0161")
        they.press("Book")
        they.sees("Robin Ash: booked")

        page.get_by_role("link", name="Robin Ash").click()
        they.follow("Move")
        they.look("moving")
        page.locator(".free").last.click()
        they.press("Save and tell them")
        expect(page.get_by_text("Robin Ash: moved")).to_be_in_viewport()
        they.look("moved")

        page.get_by_role("link", name="Close on Friday").click()
        they.sees("Ori texts +14165550161")
        they.look("closing")
        they.press("Close for the day")
        they.sees("Robin Ash: cancelled")

        they.follow("Search")
        page.get_by_label("Search for").fill("416-555-0161")
        they.press("Search")
        they.follow("Robin Ash")
        they.sees("is cancelled")
        they.look("customer")

        they.press("Menu")
        they.look("menu")
        they.follow("Settings")
        page.get_by_role("link", name="Who changed what").click()
        they.sees("Closed on Friday")
        they.look("changes")
    assert Message.objects.filter(to="+14165550161").count() == 3


@pytest.mark.parametrize("screen", [{"viewport": {"width": 1280, "height": 800}}, PHONE])
@pytest.mark.parametrize("role", ["owner", "agent", "viewer"])
def test_each_role_is_asked_told_or_refused(
    monday, live_server, plumbing, owner, become, eager_tasks, tmp_path, role, screen
):
    become(role)
    alice = book(plumbing, at(2, 10), name="Alice").contact
    facts = Collection.objects.create(tenant=plumbing, name="Facts", slug="facts")
    facts.questions.create(tenant=plumbing, text="Why?", pseudonym="a", conversation=uuid4())
    spring = Campaign.objects.create(tenant=plumbing, name="Spring", offer="Taps.", facts=facts)
    session = {"name": "sessionid", "value": owner.session.session_key, "url": live_server.url}
    with chromium(**screen) as page:
        they = using(page, live_server, tmp_path)
        page.context.add_cookies([session])

        def visit(path, name, says):
            page.goto(f"{live_server.url}/admin/{path}")
            they.sees(says)
            they.look(name)

        visit("nowhere/", "missing", "There is nothing here")
        visit(f"outreach/campaign/{spring.pk}/review/", "review", "has no Twilio account")
        says = {"owner": "What uses it", "agent": "permission", "viewer": "You are a viewer"}
        visit(f"knowledge/collection/{facts.pk}/delete/", "deleting", says[role])
        settings = f"tenants/tenant/{plumbing.pk}"
        visit(f"{settings}/history/", "history", "history" if role == "owner" else "Only an owner")
        if role != "viewer":
            visit("tenants/appointment/add/?starts_at=2027-03-07T10:00", "booking", "Their mobile")
            page.get_by_label("Name").fill("Bob")
            page.get_by_label("Their mobile").fill("416 555 0142")
            they.press("Book")
            they.sees("a day when you are closed")
            they.look("asked")
            page.get_by_label("Another customer").check()
            they.press("Book anyway")
            they.sees("Bob: booked")
            visit(f"tenants/contact/{alice.pk}/timeline/", "customer", "Alice")
            they.follow("Merge")
            page.get_by_label("Bob").check()
            they.look("merge")
            they.press("Merge")
            they.sees("Other name: Bob")
        if role == "owner":
            other = page.context.new_page()
            for tab in (page, other):
                tab.goto(f"{live_server.url}/admin/{settings}/change/")
            for tab, greeting in [(other, "Hello there."), (page, "Good day.")]:
                tab.locator("[name=greeting]").fill(greeting)
                with tab.expect_navigation():
                    tab.get_by_role("button", name="Save", exact=True).click()
            they.sees("changed this to “Hello there.”")
            they.look("clash")
            visit("tenants/apikey/add/", "key", "Access")
            page.locator("[name=name]").fill("Website")
            page.get_by_role("button", name="Save", exact=True).dblclick()
            they.sees("Copy the key")
            page.reload()
            they.sees("nothing was done twice")
            they.look("reloaded")
    assert Contact.objects.count() == 1 and ApiKey.objects.count() == (role == "owner")
    assert (Tenant.objects.get().greeting == "Hello there.") is (role == "owner")
