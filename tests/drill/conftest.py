import logging

import pytest

from tests.drill.customers import PhoneCaller
from tests.drill.world import World

pytest.register_assert_rewrite("tests.drill.audit")


@pytest.fixture(scope="package")
def running_world():
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    PhoneCaller.rehearse()
    with World() as world:
        yield world.open()


@pytest.fixture
def world(running_world, request):
    """What Ori logs during a test is kept beside it, for when it fails."""
    earlier = len(running_world.stack.output)
    yield running_world
    request.node.add_report_section("call", "ori", running_world.stack.output[earlier:])
