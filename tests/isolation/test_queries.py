"""A page takes the same number of queries however many rows there are to list."""

from collections import Counter

import pytest

from calls.benchmarks.console import _fill as add_calls
from referee.papers.authors import key_name
from tenants.models import User
from tenants.scope import tenant_scope
from tests.api_keys import READ_ALL, issue_key
from tests.isolation.routes import AREAS, PAGES, Visit, ids_of, paths_of
from tests.isolation.rows import Business
from tests.isolation.visiting import client_of, make
from tests.tenants.api.samples import routes

pytestmark = pytest.mark.slow

# Forms, whose inlines and dropdowns Django draws row by row.
FORMS = ("/add/", "/delete/", "/history/", "/password/", "/<path:object_id>/")


def pages_of(business):
    routed = [route for each in AREAS.values() for route in each if not route.endswith(FORMS)]
    paths = [path for route in routed for path in paths_of(route, business)]
    return [*paths, "/admin/search/?q=evil"]


def api_lists(business):
    ids = ids_of(business) | {"slug": business["Collection"].slug}
    return [route.path.format(**ids) for route in routes() if route.name.startswith("list_")]


def queries_for(urls, client):
    outcomes = {url: make(Visit("GET", url), client) for url in urls}
    assert [url for url, each in outcomes.items() if each.status >= 500] == []
    # A key's last use is noted once a minute.
    return {
        url: [sql for sql in each.queries if not sql.startswith('UPDATE "tenants_apikey"')]
        for url, each in outcomes.items()
        if each.status == 200
    }


def growth(few, many):
    assert few
    assert few.keys() == many.keys()
    return "\n".join(
        f"{url}: {len(few[url])} then {len(many[url])}, with "
        f"{[sql[-160:] for sql in Counter(many[url]) - Counter(few[url])][:3]}"
        for url in few
        if len(many[url]) > len(few[url])
    )


def test_an_owners_pages_and_api_lists(first):
    with tenant_scope(first.tenant):
        key, secret = issue_key(first.tenant, "lists", READ_ALL)
        add_calls(first.tenant, 1, 10)
    client = client_of(first.owner, headers={"Authorization": f"Bearer {secret}"})

    def grow():
        first.grow()
        first.grow(author=key_name(key.pk))

    grow()
    few = queries_for([*pages_of(first), *api_lists(first)], client)
    assert set(api_lists(first)) <= few.keys()
    grow()
    assert not (found := growth(few, queries_for(few, client))), found

    with tenant_scope(first.tenant):
        add_calls(first.tenant, 11, 100_000)
    lists = [url for url in few if not url.endswith("/change/")]
    few = {url: few[url] for url in lists}
    assert not (found := growth(few, queries_for(lists, client))), found


def test_an_operators_lists_with_more_businesses(first):
    client = client_of(User.objects.create_superuser("root"))
    plain = [f"/{route}" for route in AREAS["admin/"] if "<" not in route]
    few = queries_for(
        [
            *plain,
            *(f"/{area}" for area in PAGES),
            "/studio/",
            "/studio/freight/",
            "/ask/",
            "/referee/",
        ],
        client,
    )
    Business("third", "third")
    assert not (found := growth(few, queries_for(few, client))), found
