"""What must hold of every route. They are read from the schema, so a new one is walked too."""

from collections import defaultdict
from contextlib import contextmanager

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from ninja.openapi.schema import OpenAPISchema

from ori.api import api as site
from tenants.api.routes import Routes
from tenants.models import ApiKey, Change
from tests.api_keys import READ_ALL, WRITE_ALL
from tests.tenants.api.samples import (
    SECRET,
    client_for,
    everything_of,
    json_bodies,
    routes,
    stock,
)

# Given an unknown collection's name, these make the caller a collection of their own.
OPENERS = {"upload", "add_site", "put_document"}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_no_route_is_outside_the_rules_or_the_schema():
    bound = [each for each in site._get_bound_routers() if each.path_operations]
    assert all(isinstance(each.template, Routes) for each in bound)
    operations = [view.operations for each in bound for view in each.path_operations.values()]
    assert sum(map(len, operations)) == len({route.name for route in routes()})


def test_no_two_schemas_share_a_name(monkeypatch):
    """Ninja would keep the later one, and the reference would lie about the other."""
    meanings = defaultdict(set)

    def note(schema, definitions):
        for name, each in definitions.items():
            meanings[name].add((*each.get("enum", []), *each.get("properties", [])))

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", note)
    site.get_openapi_schema()
    assert meanings
    assert [name for name, each in meanings.items() if len(each) > 1] == []


def test_each_works_for_its_owner_and_a_write_is_recorded_and_done_once(api, ids, plumbing):
    for route in routes():
        with undone():
            first = route.call(api, ids, HTTP_IDEMPOTENCY_KEY="once")
            assert first.status_code < 300, (route.name, first.content)
            if route.scope.endswith(":write"):
                change = Change.objects.get()
                assert change.who == "API key test", route.name
                assert not (route.scope.startswith("papers") and SECRET in change.subject)
                after = everything_of(plumbing)
                again = route.call(api, ids, HTTP_IDEMPOTENCY_KEY="once")
                assert (again.status_code, again.content) == (first.status_code, first.content)
                assert everything_of(plumbing) == after, route.name


def test_a_second_tenant_finds_nothing_and_changes_nothing(ids, plumbing, rival):
    outsider, before = client_for(rival), everything_of(plumbing)
    for route in routes():
        with undone():
            response = route.call(outsider, ids)
            assert SECRET not in response.text.lower(), route.name
            if "{" in route.path and route.name not in OPENERS:
                assert response.status_code == 404, route.name
            assert everything_of(plumbing) == before, route.name


def test_a_second_tenant_cannot_name_the_firsts_rows_in_a_body(ids, rival):
    outsider, theirs = client_for(rival), stock(rival, "other")
    borrowed = ids | {"free_time": theirs["free_time"]}
    honest, dishonest = json_bodies(theirs), json_bodies(borrowed)
    naming = [each for each in routes() if honest.get(each.name) != dishonest.get(each.name)]
    assert naming
    for route in naming:
        assert route.call(outsider, theirs, body_ids=borrowed).status_code in (404, 422), route.name


def test_a_read_only_key_reads_everything_and_writes_nothing(api, ids, plumbing):
    ApiKey.objects.update(scopes=list(READ_ALL))
    before = everything_of(plumbing)
    for route in routes():
        expected = 403 if route.scope.endswith(":write") else 200
        assert route.call(api, ids).status_code == expected, route.name
    assert everything_of(plumbing) == before


def test_a_key_opens_only_its_areas(ids, plumbing):
    for route in routes():
        area = route.scope.partition(":")[0]
        others = client_for(plumbing, [each for each in WRITE_ALL if not each.startswith(area)])
        assert route.call(others, ids).json()["code"] == "forbidden", route.name


def test_neither_a_revoked_key_nor_a_signed_in_owner_is_let_in(api, ids, client, member):
    ApiKey.objects.update(revoked_at=timezone.now())
    client.force_login(member)
    for route in routes():
        for caller in (api, client):
            assert route.call(caller, ids).json()["code"] == "unauthorized", route.name


def test_a_list_is_paged_in_a_few_queries(api, ids):
    lists = [route for route in routes() if route.name.startswith("list_")]
    for route in lists:
        with CaptureQueriesContext(connection) as queries:
            page = route.call(api, ids).json()
        assert (page["count"], page["next_offset"]) == (len(page["items"]), None)
        assert page["items"], route.name
        # The key and its last use, a parent, the count and the page.
        assert len(queries) <= 5, route.name
