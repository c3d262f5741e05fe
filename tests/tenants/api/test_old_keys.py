"""Keys that were made before there were scopes."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tenants.models import ApiKey
from tests.tenants.api.samples import routes

BEFORE, SCOPES = ("tenants", "0001_initial"), ("tenants", "0002_key_scopes_and_webhooks")


@pytest.mark.slow
def test_an_old_key_opens_the_knowledge_routes_and_no_others(api, ids):
    loader = MigrationLoader(connection)
    old = [
        field.column
        for field in loader.project_state(BEFORE).apps.get_model("tenants.ApiKey")._meta.fields
    ]
    columns = ", ".join(old)
    with connection.cursor() as cursor:
        # The migrations really run, in a schema that goes with the test's transaction.
        cursor.execute("CREATE SCHEMA upgraded; SET LOCAL search_path = upgraded, public")
        state = loader.project_state([])
        for step in loader.graph.forwards_plan(SCOPES):
            if step == SCOPES:
                cursor.execute(
                    f"INSERT INTO upgraded.tenants_apikey ({columns}) "
                    f"SELECT {columns} FROM public.tenants_apikey"
                )
            with connection.schema_editor() as editor:
                state = loader.graph.nodes[step].apply(state, editor)
            if step == BEFORE:
                cursor.execute("ALTER TABLE upgraded.tenants_apikey DISABLE TRIGGER ALL")
        cursor.execute("SELECT digest, scopes, per_minute FROM upgraded.tenants_apikey")
        [(digest, scopes, per_minute)] = cursor.fetchall()
        cursor.execute("SET LOCAL search_path = public")
    assert ApiKey.objects.filter(digest=digest).update(scopes=scopes, per_minute=per_minute) == 1
    for route in sorted(routes(), key=lambda each: each.method == "delete"):
        let_in = route.call(api, ids).status_code not in (401, 403)
        assert let_in == route.scope.startswith("knowledge:"), route.name
