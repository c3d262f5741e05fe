"""MCP through the SDK's own client. Tools are read from the registry, so a new one is tried too."""

import asyncio
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx2
import pytest
from django.db import InternalError, connection, transaction
from django.utils import timezone
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection, EmbeddingService, VectorSet
from knowledge.models.privacy import private_to
from knowledge.reading.records import record
from ori.config import home
from outreach.models import Message, Thread
from outreach.sending.queueing import queue_text
from tenants.api.mcp.server import read_only, registry
from tenants.business.spend import reserve
from tenants.models import ApiKey
from tenants.scope import tenant_scope
from tests.api_keys import READ_ALL, issue_key
from tests.stack import ORI
from tests.tenants.api.samples import SECRET, everything_of

NAMES = {tool.__name__ for tool in registry()}


def finish(talk):
    """On a thread of its own, whatever event loop other tests have left on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, talk).result()


async def call_each(connecting, values):
    async with connecting as client:
        tools = (await client.list_tools()).tools
        return {
            tool.name: (
                tool,
                await client.call_tool(
                    tool.name,
                    {name: values[name] for name in tool.input_schema.get("required", [])},
                ),
            )
            for tool in tools
        }


@pytest.fixture
def over_http(live_server, ids):
    @asynccontextmanager
    async def connect(secret, mode):
        headers = {"Authorization": f"Bearer {secret}"}
        async with httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http:
            transport = streamable_http_client(f"{live_server.url}/mcp", http_client=http)
            async with Client(transport, mode=mode) as client:
                yield client

    def walk(tenant, scopes=READ_ALL, mode="auto"):
        with tenant_scope(tenant):
            secret = issue_key(tenant, "assistant", scopes)[1]
        return finish(call_each(connect(secret, mode), ids | {"query": "anode"}))

    return walk


def test_every_tool_reads_its_own_tenant_alone_and_writes_nothing(over_http, plumbing, rival):
    with private_to("reader:1"):
        papers = Collection.objects.create(
            tenant=plumbing, slug="mine", name="xyzzy", owner="reader:1"
        )
        save_texts(papers, [record("paper", "", "The anode, according to xyzzy.")])
    before = everything_of(plumbing), everything_of(rival)

    for mode in ("auto", "legacy"):
        own = over_http(plumbing, mode=mode)
        assert set(own) == NAMES
        for name, (tool, result) in own.items():
            assert tool.annotations.read_only_hint, name
            assert SECRET in json.dumps(result.structured_content), (name, result)
            assert "xyzzy" not in result.model_dump_json(), name

    for name, (tool, result) in over_http(rival).items():
        assert SECRET not in result.model_dump_json(), name
        names_a_row = any(each.endswith("_id") for each in tool.input_schema.get("required", []))
        assert result.is_error == names_a_row, name

    assert set(over_http(plumbing, ["calls:read", "papers:write"])) == {"list_calls", "read_call"}
    assert (everything_of(plumbing), everything_of(rival)) == before


def test_search_never_calls_a_paid_embedding_service(over_http, plumbing, httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    service = EmbeddingService.objects.create(tenant=plumbing, url=httpserver.url_for("/"), price=1)
    Collection.objects.update(mode="hybrid", embedding_service=service)
    hosted = {"model": service.model, "service": service, "dimensions": 3, "is_live": True}
    VectorSet.objects.create(tenant=plumbing, collection=Collection.objects.get(), **hosted)
    _, result = over_http(plumbing, ["knowledge:read"])["search_knowledge"]
    assert (result.structured_content["results"][0]["document"], httpserver.log) == ("faq", [])


@pytest.mark.django_db(transaction=True)
def test_where_tools_run_nothing_can_be_sent_spent_or_left_for_later(ids, plumbing):
    thread, later = Thread.objects.get(), []
    for attempt in (
        lambda: queue_text(thread, kind=Message.Kind.STAFF, key="k", body="Hi", now=timezone.now()),
        lambda: reserve(plumbing, 1, purpose="text"),
    ):
        with pytest.raises(InternalError, match="read-only"), read_only():
            attempt()
    with read_only():
        transaction.on_commit(lambda: later.append("ran"))
    assert later == []


def test_http_takes_a_live_key_within_its_allowance(api, client):
    assert (client.post("/mcp").status_code, api.get("/mcp").status_code) == (401, 405)
    ApiKey.objects.update(per_minute=0)
    assert api.post("/mcp").status_code == 429
    ApiKey.objects.update(revoked_at=timezone.now())
    assert api.post("/mcp").status_code == 401


@pytest.mark.slow
def test_a_first_start_prints_nothing_but_the_protocol(new_stack):
    stack = new_stack()
    command = [ORI, "mcp", "--tenant", "demo-plumbing"]
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    # On a first start, which migrates and makes the demo businesses.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=stack.env, **pipes) as first:
        print("x" * 10**6, json.dumps(request), sep="\n", file=first.stdin, flush=True)
        assert "limit is 100 KB" in json.loads(first.stdout.readline())["error"]["message"]
        assert json.loads(first.stdout.readline())["result"]["serverInfo"]["name"] == "ori"
        assert (first.communicate()[0], first.returncode) == ("", 0)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.smoke
def test_over_stdio_every_tool_reads_the_named_tenant_alone(ids, plumbing, rival, settings):
    database = urlsplit(home.database_url())._replace(path=f"/{connection.settings_dict['NAME']}")
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "ori.settings",
        "DATABASE_URL": f"{database.scheme}://{database.netloc}{database.path}?{database.query}",
        "REDIS_URL": settings.REDIS_URL,
    }
    for tenant, expected in ((plumbing, NAMES), (rival, set())):
        server = StdioServerParameters(command=ORI, args=["mcp", "--tenant", tenant.slug], env=env)
        results = finish(call_each(Client(server), ids | {"query": "anode"}))
        assert set(results) == NAMES
        found = {name for name, (_, each) in results.items() if SECRET in each.model_dump_json()}
        assert found == expected
