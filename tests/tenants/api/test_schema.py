"""Schemathesis, seeded and brief. `ORI_TEST_EXAMPLES=100` makes a longer search of it.

No worker runs, so the sites, texts and calls that it makes up are queued and go nowhere.
"""

import os
from contextlib import suppress
from unittest import SkipTest

import hypothesis
import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import strategies
from hypothesis.errors import Unsatisfiable
from schemathesis.specs.openapi.checks import ignored_auth, positive_data_acceptance

from tenants.models import ApiKey

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("ORI_TEST_EXAMPLES", 5))
# A schema cannot say which phone numbers exist. Keys are tried on every route elsewhere.
LEFT_OUT = [positive_data_acceptance, ignored_auth]


def test_whatever_is_sent_the_answer_is_as_documented(transactional_db, api, ids, subtests):
    headers = {"Authorization": api.defaults["HTTP_AUTHORIZATION"]}
    ApiKey.objects.update(per_minute=30_000)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())

    @hypothesis.settings(
        max_examples=EXAMPLES,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
    )
    @hypothesis.given(data=strategies.data())
    def probe(operation, mode, path, data):
        case = data.draw(operation.as_strategy(generation_mode=mode, **path))
        case.call_and_validate(headers=headers, excluded_checks=LEFT_OUT)

    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in sorted(operations, key=lambda each: each.method == "delete"):
        real = {each.name: ids[each.name] for each in operation.path_parameters}
        with subtests.test(operation.label):
            for mode in schemathesis.GenerationMode:
                for path in [{}, {"path_parameters": real}] if real else [{}]:
                    with suppress(Unsatisfiable, SkipTest):  # It has no input to get wrong.
                        probe(operation, mode, path)
