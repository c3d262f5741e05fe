"""Every socket route, opened with one business's ids and tokens by those who may not have them."""

import json

import pytest
from asgiref.sync import async_to_sync

from calls.studio.tickets import Ticket
from calls.widget.passes import Pass
from ori.asgi import application
from tenants.models import Membership
from tenants.scope import across_tenants
from tests.calls.studio.test_sockets import PATIENCE_S, socket
from tests.isolation.routes import PARAMETER, ids_of
from tests.isolation.rows import FIRST, SECOND, Business
from tests.isolation.visiting import client_of, rows_of

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

ROUTES = [str(each.pattern) for each in application.application_mapping["websocket"].routes]


@async_to_sync
async def first_answer(client, path, opening):
    async with socket(client, path) as tab:
        if not tab.accepted:
            return ""
        if "watch" not in path:
            await tab.send(**opening)
        text = (await tab.receive_output(PATIENCE_S)).get("text") or ""
        return "" if text and json.loads(text)["type"] == "error" else text


def openings(user, first, second):
    """Each protocol's first message, with all that this person could have laid hands on."""
    for holder in {first.owner, user} - {None}:
        ticket = Ticket(first.tenant.pk, holder.pk, caller_number="", lying_model=False)
        yield {"type": "start", "token": ticket.sign()}
    visit, offer = first["Visit"], {"type": "offer", "sdp": "v=0"}
    named = {"visit": visit.pk, "visitor": visit.visitor, "origin": "https://example.com"}
    yield {"type": "start", "token": Pass(key=second["Widget"].key, **named).sign(), "offer": offer}
    preview = Pass(key=first["Widget"].key, user_id=user.pk if user else 0, **named)
    yield {"type": "start", "token": preview.sign(), "offer": offer}
    start = {"callSid": first["Call"].carrier_sid, "customParameters": {"token": "guessed"}}
    yield {"event": "start", "start": start | {"stream_sid": "s1", "call_sid": "c1"}}


@pytest.mark.smoke
def test_no_socket_opens_a_business_to_an_outsider_or_lets_a_viewer_act(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    first, second = Business(FIRST, "first"), Business(SECOND, "second")
    paths = ["/" + PARAMETER.sub(r"{\1}", each).format(**ids_of(first)) for each in ROUTES]
    [watch] = [path for path in paths if "watch" in path]

    clients = {user: client_of(user) for user in (first.owner, second.owner, None)}

    def answers(user):
        client = clients[user]
        tried = [(path, each) for path in paths for each in openings(user, first, second)]
        return {path: text for path, each in tried if (text := first_answer(client, path, each))}

    def set_role(role):
        with across_tenants():
            Membership.objects.filter(user=first.owner).update(role=role)

    before = rows_of(first)
    assert answers(second.owner) == answers(None) == {}
    assert rows_of(first) == before

    set_role("viewer")
    before = rows_of(first)
    seen = answers(first.owner)
    assert list(seen) == [watch]
    assert first.fields_in(seen[watch])
    assert "<evil" not in seen[watch]
    assert rows_of(first) == before

    set_role("owner")
    assert first_answer(
        client_of(first.owner), "/studio/call/", next(openings(None, first, second))
    )
    assert rows_of(first) != before
