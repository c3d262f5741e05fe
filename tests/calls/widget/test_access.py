"""Every route, as another website, another business's widget and another visitor."""

from datetime import timedelta

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from calls.admin.widget import origin_of
from calls.models import Call, Engagement, Exchange, Visit, Widget
from calls.widget import passes, urls
from tenants.models import Membership
from tenants.scope import across_tenants
from tests.calls.widget.visitors import ANSWERS, SITE, Visitor

OPEN_ROUTES = {"frame", "preview", "enter"}
OURS = "http://testserver"


def statuses(visitor, exchange_id):
    """What each route that takes a pass answers."""
    found = {}
    for route in [each for each in urls.urlpatterns if each.name not in OPEN_ROUTES]:
        path = str(route.pattern).removeprefix("<slug:key>/")
        path = path.replace("<int:exchange_id>", str(exchange_id))
        body = {"text": "Hello", "action": "opened", "means": "mouse"}
        response = visitor.history() if route.name == "conversation" else visitor.post(path, **body)
        assert "kitchen" not in response.text
        found[route.name] = response.status_code
    return found


@pytest.fixture
def first(bare):
    """A visitor in the middle of a booking."""
    visitor = Visitor(bare)
    visitor.exchange_id = visitor.say(ANSWERS["job"])["id"]
    return visitor


def assert_untouched(first):
    assert Call.objects.get().ended_at is None and not Engagement.objects.exists()
    assert len(first.history().json()["exchanges"]) == 1


@pytest.mark.parametrize("elsewhere", [False, True])
def test_another_visitor_reaches_only_their_own_conversation(first, bare, rivals, elsewhere):
    other = Visitor(rivals if elsewhere else bare, visitor=first.entry.json()["visitor"])

    found = statuses(other, first.exchange_id)

    assert {name for name, status in found.items() if status != 200} == {"look", "ask"}
    assert found["look"] == found["ask"] == 404
    assert_untouched(first)


def test_a_pass_opens_no_other_widget_and_a_forged_one_opens_nothing(first, bare, rivals, member):
    sibling = Widget.objects.create(tenant=bare.tenant, origins=[SITE])
    other = Visitor(bare)
    other.client.force_login(member)

    for token in [Visitor(rivals).token, Visitor(sibling).token, first.token[:-1], "", "é"]:
        other.token = token
        assert set(statuses(other, first.exchange_id).values()) == {401}
    assert Visitor(rivals, token=first.token).history().json()["exchanges"] == []
    assert_untouched(first)


def test_a_rivals_chat_is_kept_at_the_rivals_whoever_is_signed_in(rivals, member, client):
    client.force_login(member)
    Visitor(rivals, client=client).say("Hello")

    assert not Visit.objects.exists()
    with across_tenants():
        assert Exchange.objects.get().tenant == rivals.tenant


@pytest.mark.parametrize("change", [{"origins": []}, {"is_active": False}, None])
def test_a_pass_stops_working_with_its_website_its_widget_or_its_age(first, monkeypatch, change):
    if change:
        Widget.objects.update(**change)
    else:
        monkeypatch.setattr(passes, "LIFETIME", timedelta(seconds=-1))

    assert set(statuses(first, first.exchange_id).values()) == {401}


def test_the_next_page_carries_the_conversation_on(first, bare):
    assert len(Visitor(bare, token=first.token).history().json()["exchanges"]) == 1


def test_only_a_listed_website_gets_a_pass_or_may_frame_the_chat(bare, client):
    others = ["", "null", OURS, "http://plumber.example", f"{SITE}.evil.example", f"{SITE}:8443"]
    for origin in others:
        entry = Visitor(bare, origin).entry
        assert entry.status_code == 403 and "Access-Control-Allow-Origin" not in entry

    assert Visitor(bare).entry["Access-Control-Allow-Origin"] == SITE
    frame = client.get(f"/embed/{bare.key}/")
    assert frame["Content-Security-Policy"].endswith(f"frame-ancestors 'self' {SITE}")
    assert not frame.cookies
    assert client.get("/embed/unknown/").status_code == 404


def test_the_preview_is_for_those_who_work_at_the_business(bare, rivals, member, client):
    assert Client().get(f"/embed/{bare.key}/preview/").status_code == 302
    client.force_login(member)
    assert client.get(f"/embed/{rivals.key}/preview/").status_code == 404
    assert Visitor(rivals, OURS, client=client).entry.status_code == 403
    assert Visitor(bare, "https://evil.example", client=client).entry.status_code == 403
    assert bare.key in client.get(f"/embed/{bare.key}/preview/").text
    previewer = Visitor(bare, OURS, client=client)
    previewer.say("Hello")
    assert Visit.objects.get().is_preview

    Membership.objects.update(role=Membership.Role.VIEWER)

    assert client.get(f"/embed/{bare.key}/preview/").status_code == 403
    assert previewer.history().status_code == 401


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("Example.com", "https://example.com"),
        (" HTTPS://www.Example.com:443/contact?x=1 ", "https://www.example.com"),
        ("http://localhost:8080/", "http://localhost:8080"),
        ("münchen.example", "https://xn--mnchen-3ya.example"),
    ],
)
def test_a_website_is_read_as_people_type_it(typed, origin):
    assert origin_of(typed) == origin


@given(st.text("ab.:/*;'@ ,\n[]8é", max_size=14), st.sampled_from(["", "https://", "data:"]))
def test_no_website_can_add_to_the_frames_policy(typed, scheme):
    try:
        origin = origin_of(scheme + typed)
    except ValueError as error:
        assert "website" in str(error)
    else:
        assert not set(origin) & set("*;' ,\n") and origin_of(origin) == origin
