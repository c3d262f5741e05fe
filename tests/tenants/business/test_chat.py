import socket
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection, transaction

from ori.ml.chat import ChatClient, Endpoint
from tenants.business import chat
from tenants.business.chat import chat_for, endpoints_for
from tenants.business.sandbox import sandbox_copy
from tenants.business.spend import spent_today
from tenants.models import ChatModel
from tenants.scope import tenant_scope
from tests.standins.chat import ChatServer, Error, Says
from tests.standins.tls_proxy import TlsProxy

HELLO = [{"role": "user", "content": "Hello?"}]


@pytest.fixture
def server(settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    with ChatServer("Hello.") as server:
        yield server


def add_model(tenant, url="http://127.0.0.1/v1", model="small", **fields):
    return ChatModel.objects.create(tenant=tenant, url=url, model=model, **fields)


def ask(tenant):
    return chat_for(tenant).text(HELLO, deadline_s=30)


def models_of(tenant):
    return [endpoint.model for endpoint in endpoints_for(tenant)]


def test_own_models_replace_the_deployments_and_the_local_one_comes_last(
    plumbing, rival, settings, monkeypatch
):
    with tenant_scope(rival):
        add_model(rival, model="rival's")
    assert chat_for(plumbing) is None
    settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = "http://127.0.0.1/v1", "shared"
    add_model(plumbing, model="retired", is_active=False)
    assert models_of(plumbing) == ["shared"]
    add_model(plumbing, model="standby", position=2)
    add_model(plumbing, model="primary", position=1)
    monkeypatch.setattr(chat, "local_endpoint", lambda: Endpoint("http://127.0.0.1/v1", "local"))
    assert models_of(plumbing) == ["primary", "standby", "local"]


def test_a_sandbox_uses_the_same_models(plumbing):
    add_model(plumbing, key="sk-plumbing")
    expected = endpoints_for(plumbing)
    with transaction.atomic():
        twin = sandbox_copy(plumbing)
        with tenant_scope(twin):
            assert endpoints_for(twin) == expected
        transaction.set_rollback(True)


def test_the_key_is_encrypted_at_rest_and_is_the_only_one_sent(plumbing, server, settings):
    settings.ORI_CHAT_KEY = "sk-operator"
    add_model(plumbing, server.url, key="sk-plumbing")
    with connection.cursor() as cursor:
        cursor.execute("SELECT key FROM tenants_chatmodel")
        assert "sk-plumbing" not in cursor.fetchone()[0]
    assert ask(plumbing) == "Hello."
    assert server.requests[0].headers["authorization"] == "Bearer sk-plumbing"


def test_only_the_operator_may_name_a_private_address(plumbing, server, settings, caplog):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = server.url, "shared"
    assert ask(plumbing) == "Hello."
    add_model(plumbing, server.url)
    before = spent_today(plumbing)
    assert ask(plumbing) is None
    assert len(server.requests) == 1
    assert spent_today(plumbing) == before
    assert "is a private address" in caplog.text


def test_the_request_goes_to_the_address_that_the_guard_checked(server, monkeypatch):
    def no_lookups(host, *args, **kwargs):
        raise socket.gaierror(f"{host} was looked up again")

    monkeypatch.setattr(socket, "getaddrinfo", no_lookups)
    host = f"models.invalid:{server.server_port}"
    endpoint = Endpoint(f"http://{host}/v1", "small", guard=lambda url: "127.0.0.1")
    assert ChatClient([endpoint]).text(HELLO, deadline_s=30) == "Hello."
    assert server.requests[0].headers["host"] == host


@pytest.mark.parametrize(("host", "reply"), [("localhost", "Hello."), ("models.invalid", None)])
def test_a_pinned_address_must_still_hold_the_names_certificate(
    server, tmp_path, monkeypatch, host, reply
):
    with TlsProxy(server.server_port, tmp_path) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        url = f"{proxy.url.replace('localhost', host)}/v1"
        endpoint = Endpoint(url, "small", guard=lambda url: "127.0.0.1")
        assert ChatClient([endpoint]).text(HELLO, deadline_s=30) == reply


def test_only_the_model_that_answered_is_charged(plumbing, server):
    with ChatServer(Error(500)) as broken:
        add_model(plumbing, broken.url)
        add_model(plumbing, server.url, input_price=2, output_price=10)
        assert ask(plumbing) == "Hello."
    assert spent_today(plumbing) == Decimal("0.000180")


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_cannot_overspend(plumbing, server):
    server.script = [Says("Hello.", usage=None, pause=0.05)]
    add_model(plumbing, server.url, input_price=0, output_price=1000)
    plumbing.daily_budget = Decimal(1)

    def ask_in_thread(_):
        with tenant_scope(plumbing):
            try:
                return ask(plumbing)
            finally:
                connection.close()

    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(ask_in_thread, range(8)))
    assert replies.count("Hello.") == len(server.requests) == 3
    assert spent_today(plumbing) == Decimal("0.9")


def save(client, tenant, row=None, **fields):
    page = f"/admin/tenants/chatmodel/{f'{row.pk}/change' if row else 'add'}/"
    defaults = {"model": "small", "input_price": 1, "output_price": 5, "position": 1}
    form = {"tenant": tenant.pk, "is_active": True, **defaults, **fields}
    return client.post(page, form, follow=True).text


@pytest.mark.django_db(transaction=True)
def test_an_owner_adds_a_model_and_learns_at_once_whether_it_works(
    client, member, plumbing, server
):
    server.script, server.key = [{"ready": True}], "sk-right"
    client.force_login(member)
    pasted = f"{server.url}/chat/completions"
    assert "refused the key" in save(client, plumbing, url=pasted, key="sk-wrong")
    row = ChatModel.objects.get()
    assert "answered in" in save(client, plumbing, row, url=server.url, key=" sk-right ")
    assert "answered in" in save(client, plumbing, row, url=server.url, key="")
    assert "sk-right" not in client.get(f"/admin/tenants/chatmodel/{row.pk}/change/").text


def test_a_saved_key_does_not_follow_a_new_address(client, member, plumbing, server):
    row = add_model(plumbing, key="sk-right")
    client.force_login(member)
    assert "Enter the key for the new address" in save(client, plumbing, row, url=server.url)
    assert ChatModel.objects.get().url == row.url


def test_the_form_refuses_a_private_address_and_a_key_in_the_address(
    client, member, plumbing, server, settings
):
    client.force_login(member)
    assert "out of the address" in save(client, plumbing, url=f"{server.url}?key=sk-right")
    settings.ORI_ALLOW_PRIVATE_URLS = False
    assert "is a private address" in save(client, plumbing, url=server.url)
    assert not ChatModel.objects.exists()
