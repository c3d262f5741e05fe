import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.test import Client

from calls.conversation.turns import advance
from calls.models import Call
from calls.studio import consumers, tickets
from calls.studio.tickets import Ticket
from ori.asgi import application
from ori.dialogue.events import Connected
from tenants.models import Membership
from tenants.scope import across_tenants

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE_S = 60


class Tab(ApplicationCommunicator):
    async def send(self, **message):
        await self.send_input({"type": "websocket.receive", "text": json.dumps(message)})

    async def until(self, text):
        """The next message that holds this text."""
        while text not in (message := await self.receive_output(PATIENCE_S))["text"]:
            pass
        return json.loads(message["text"])

    async def closes(self):
        while (await self.receive_output(PATIENCE_S))["type"] != "websocket.close":
            pass
        return True


@asynccontextmanager
async def socket(client, path="/studio/call/", origin="http://localhost:8000"):
    headers = {"host": "localhost:8000", "origin": origin}
    if "sessionid" in client.cookies:
        headers["cookie"] = f"sessionid={client.cookies['sessionid'].value}"
    encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    tab = Tab(application, {"type": "websocket", "path": path, "headers": encoded})
    await tab.send_input({"type": "websocket.connect"})
    tab.accepted = (await tab.receive_output(PATIENCE_S))["type"] == "websocket.accept"
    yield tab
    await tab.send_input({"type": "websocket.disconnect", "code": 1001})
    await tab.wait(PATIENCE_S)


def run(conversation):
    async_to_sync(conversation)()


@async_to_sync
async def is_accepted(client, **where):
    async with socket(client, **where) as tab:
        return tab.accepted


@async_to_sync
async def refusal(client, *messages):
    async with socket(client) as tab:
        for message in messages:
            await tab.send(**message)
        error = await tab.until('"error"')
        assert await tab.closes()
        return error["message"]


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def start(plumbing, member):
    return {"type": "start", "token": Ticket(plumbing.pk, member.pk, "+14165550142", False).sign()}


def test_a_typed_call_is_answered_and_ends_with_its_socket(owner, start):
    @run
    async def conversation():
        async with socket(owner) as tab:
            await tab.send(**start)
            await tab.until("automated")
            await tab.send(type="say", text="My sink is leaking <b>badly</b>")
            update = await tab.until("&lt;b&gt;badly")
            assert "sink" in update["panels"]["fields"]
            assert update["asking"]

    call = Call.objects.get()
    assert (call.channel, call.caller_number) == ("typed", "+14165550142")
    assert call.ended_at
    assert call.turns.exclude(heard="").get().latency_ms is not None


def test_a_typed_call_keeps_to_the_length_limit(owner, start, plumbing):
    plumbing.max_call_minutes = 0
    plumbing.save()

    @run
    async def conversation():
        async with socket(owner) as tab:
            await tab.send(**start)
            await tab.send(type="say", text="Hello")
            assert await tab.until('"ended": true')


@pytest.mark.parametrize("origin", ["http://localhost:9999", "https://example.com", "null", ""])
def test_another_sites_page_is_turned_away(owner, origin):
    assert not is_accepted(owner, origin=origin)


def test_a_visitor_is_turned_away(plumbing):
    assert not is_accepted(Client())


def test_only_a_fresh_token_of_ones_own_starts_a_call(owner, start, plumbing, staff, monkeypatch):
    for token in ["", start["token"] + "x", Ticket(plumbing.pk, staff.pk, "", False).sign()]:
        assert "token" in refusal(owner, start | {"token": token})
    monkeypatch.setattr(tickets, "LIFETIME_S", -1)
    assert "expired" in refusal(owner, start)
    assert not Call.objects.exists()


def test_a_token_is_no_use_without_the_role(owner, start):
    Membership.objects.update(role="viewer")
    assert "may not" in refusal(owner, start)


def test_bad_messages_end_the_call(owner, start):
    assert "out of turn" in refusal(owner, {"type": "say", "text": "Hello"})
    assert "out of turn" in refusal(owner, start, start)
    assert "too long" in refusal(owner, start, {"type": "say", "text": "a" * 40_000})
    for text in ["a" * 501, " ", "a\x00", 7]:
        assert "not understood" in refusal(owner, {"type": "say", "text": text})
    assert not Call.objects.filter(ended_at=None).exists()


def test_with_no_free_worker_the_caller_is_told_to_type(owner, start):
    offer = {"type": "offer", "sdp": "v=0"}
    assert "No voice worker is free" in refusal(owner, start | {"offer": offer})
    assert Call.objects.get().ended_at


def test_a_watcher_is_sent_each_turn_as_it_happens(owner, plumbing, monkeypatch):
    monkeypatch.setattr(consumers, "LOOK_AGAIN_S", 3600)
    Membership.objects.update(role="viewer")
    call = Call.objects.create(tenant=plumbing, channel="phone")

    @run
    async def conversation():
        async with socket(owner, f"/studio/watch/{call.pk}/") as tab:
            await tab.until("Nothing has been said")
            await sync_to_async(advance)(call, Connected())
            assert await tab.until("automated")

    call.refresh_from_db()
    assert call.ended_at is None


@pytest.mark.parametrize("role", ["owner", "agent"])
def test_a_live_update_keeps_an_owners_links_for_correcting(owner, plumbing, role):
    plumbing.membership_set.update(role=role)
    call = Call.objects.create(tenant=plumbing, channel="phone")
    call.turns.create(tenant=plumbing, at=call.started_at, event={}, heard="It rattles")

    @run
    async def conversation():
        async with socket(owner, f"/studio/watch/{call.pk}/") as tab:
            assert (">Correct<" in str(await tab.until("It rattles"))) == (role == "owner")


def test_signing_out_stops_the_watching(owner, plumbing):
    call = Call.objects.create(tenant=plumbing, channel="phone")

    @run
    async def conversation():
        async with socket(owner, f"/studio/watch/{call.pk}/") as tab:
            await tab.until("update")
            await sync_to_async(owner.logout)()
            assert await tab.closes()


def test_only_staff_watch_another_business(owner, rival, staff):
    with across_tenants():
        path = f"/studio/watch/{Call.objects.create(tenant=rival, channel='phone').pk}/"
    assert not is_accepted(owner, path=path)
    owner.force_login(staff)
    assert is_accepted(owner, path=path)
