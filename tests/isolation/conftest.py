from functools import cache

import pytest
from django.db import transaction
from django.test import override_settings

from tests.isolation.rows import FIRST, SECOND, Business
from tests.isolation.survey import survey


@pytest.fixture(scope="module")
def businesses(django_db_setup, django_db_blocker, tmp_path_factory):
    """Made once for a module, whose tests each run in a savepoint."""
    media = override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("media"))
    with django_db_blocker.unblock(), media, transaction.atomic():
        yield Business(FIRST, "first"), Business(SECOND, "second")
        transaction.set_rollback(True)


@pytest.fixture
def first(businesses, db):
    return businesses[0]


@pytest.fixture
def second(businesses, db):
    return businesses[1]


@pytest.fixture(scope="module")
def surveyed(businesses):
    """What came of everything that the first business's owner can try in an area."""
    return cache(lambda area: survey(area, businesses[0]))
