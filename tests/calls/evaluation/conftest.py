import pytest

from calls.conversation.turns import advance, close_call
from calls.models import Call
from ori.dialogue.events import Connected, Said
from tenants.events.outbox import deliver_pending
from tenants.models import ChatModel
from tests.ori.dialogue.phone import NOW, UP_TO_READ_BACK

BOOKING = (*UP_TO_READ_BACK, "Yes", "No thanks")


@pytest.fixture
def make_call(plumbing):
    def make(*texts, number="+14165550142", channel="phone", now=NOW, until=None, **fields):
        call = Call.objects.create(
            tenant=plumbing, channel=channel, caller_number=number, started_at=now, **fields
        )
        advance(call, Connected(can_transfer=True), now=now)
        for text in texts:
            advance(call, Said(text) if isinstance(text, str) else text, now=now)
        close_call(call, now=until or now)
        deliver_pending(plumbing)
        call.refresh_from_db()
        return call

    return make


@pytest.fixture
def add_model(plumbing, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True

    def add(server, name="stand-in", **fields):
        return ChatModel.objects.create(tenant=plumbing, url=server.url, model=name, **fields)

    return add
