import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client

from calls.conversation.turns import advance
from calls.models import Call, Widget
from calls.studio import consumers as studio
from calls.studio.tickets import Ticket
from calls.widget import consumers, reception
from calls.widget.consumers import without_private_candidates
from ori.dialogue.events import Connected, Said
from tests.calls.studio.test_sockets import is_accepted, refusal, run, socket
from tests.calls.widget.visitors import ANSWERS, SITE, Visitor

pytestmark = pytest.mark.django_db(transaction=True)

OFFER = {"type": "offer", "sdp": "v=0\r\n"}


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    """Answers every offer. The real worker is in test_browser."""

    async def answer(call, offer):
        await sync_to_async(advance)(call, Connected())
        return {"type": "answer", "sdp": offer["sdp"]}

    monkeypatch.setattr(studio, "start_browser_call", answer)


def line(widget):
    return socket(Client(), f"/embed/{widget.key}/call/")


@async_to_sync
async def refused(widget, **start):
    async with line(widget) as tab:
        await tab.send(type="start", **start)
        return (await tab.until('"error"'))["message"]


def test_a_call_has_no_caller_id_and_shows_its_visitor_only_their_own_lines(bare):
    Visitor(bare).say("My toilet is blocked")
    token = Visitor(bare).post("dial/").json()["token"]

    async def conversation():
        async with line(bare) as tab:
            await tab.send(type="start", token=token, offer=OFFER, caller_number="+14165550142")
            call = await tab.until("automated assistant") and await spoken.aget()
            await sync_to_async(advance)(call, Said(ANSWERS["job"]))
            update = await tab.until("kitchen")
            assert set(update) == {"type", "ended", "exchanges", "look", "asking"}
            assert "toilet" not in str(update)
            assert "said aloud" in update["exchanges"][-1]["summary"]["data"]
            await tab.send(type="say", text="Typing is not for this socket")
            assert "out of turn" in (await tab.until('"error"'))["message"]

    spoken = Call.objects.filter(channel="browser")
    run(conversation)

    assert spoken.get().caller_number == "" and spoken.get().ended_at


def test_nothing_but_this_widgets_pass_starts_a_call(bare, rivals, member, client):
    ticket = Ticket(bare.tenant_id, member.pk, "+14165550142", False).sign()
    token = Visitor(bare).token

    for wrong in [Visitor(rivals).token, ticket, ""]:
        assert "expired" in refused(bare, token=wrong, offer=OFFER)
    assert "expired" in refused(rivals, token=token, offer=OFFER)
    assert "not taken" in refused(bare, token=token)
    Widget.objects.update(takes_calls=False)
    assert "not taken" in refused(bare, token=token, offer=OFFER)
    client.force_login(member)
    assert "not yours" in refusal(client, {"type": "start", "token": token})
    assert not is_accepted(client, path=f"/embed/{bare.key}/call/", origin=SITE)
    assert not Call.objects.exists()


def test_websites_leave_lines_for_the_phone_and_switching_off_ends_a_call(bare, settings):
    settings.ORI_VOICE_CAPACITY = 2
    tokens = [Visitor(bare).token for _ in range(2)]

    async def conversation():
        async with line(bare) as first, line(bare) as second:
            await first.send(type="start", token=tokens[0], offer=OFFER)
            await first.until("automated assistant")
            await second.send(type="start", token=tokens[1], offer=OFFER)
            assert (await second.until('"error"'))["message"] == reception.LINES_BUSY
            await Widget.objects.aupdate(is_active=False)
            assert await first.closes()

    run(conversation)

    assert Call.objects.get().ended_at


def test_a_socket_that_says_nothing_is_closed(bare, monkeypatch):
    monkeypatch.setattr(consumers, "SILENT_FOR_S", 0)

    async def conversation():
        async with line(bare) as tab:
            assert await tab.closes()

    run(conversation)


def test_a_strangers_offer_cannot_point_the_worker_at_a_private_address():
    kept = "a=candidate:1 1 udp 9 8.8.8.8 5000 typ srflx"
    private = ["10.0.0.5", "127.0.0.1", "192.168.1.1", "::1", "a.local", "224.0.0.1", "fd00::1"]
    lines = [kept.replace("8.8.8.8", each) for each in private]
    lines += [
        kept.replace("udp 9 8.8.8.8", "udp\t9\t10.0.0.5\t53 x 8.8.8.8"),
        "a=end-of-candidates",
    ]

    assert without_private_candidates("\n".join(["v=0", *lines, kept])) == f"v=0\r\n{kept}\r\n"
