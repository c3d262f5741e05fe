from datetime import time

import pytest

from ori.celery import app as celery
from tenants.hooks import demo
from tenants.models import Membership, Number, OpeningHours, Technician, Tenant, User
from tenants.scope import across_tenants, tenant_scope
from tests.standins.twilio_rest import TwilioRest


@pytest.fixture
def plumbing(db):
    """The demo plumber, with its scope entered."""
    with across_tenants():
        tenant = demo.create()
    with tenant_scope(tenant):
        yield tenant


@pytest.fixture
def rival(db):
    """A second business, whose rows nobody at the plumber's may see. Its scope is not entered."""
    with across_tenants():
        tenant = Tenant.objects.create(
            name="Rival Rooter",
            slug="rival",
            time_zone="America/Vancouver",
            owner_number="+16045550101",
        )
        Number.objects.create(tenant=tenant, e164="+16045550100")
        Technician.objects.create(tenant=tenant, name="Rival Robin")
        for weekday in range(5):
            OpeningHours.objects.create(
                tenant=tenant, weekday=weekday, opens=time(9), closes=time(17)
            )
    return tenant


@pytest.fixture
def member(plumbing):
    """The plumber's owner. Sign in with `client.force_login`."""
    user = User.objects.create_user("member")
    Membership.objects.create(tenant=plumbing, user=user, role=Membership.Role.OWNER)
    return user


@pytest.fixture
def staff(db):
    return User.objects.create_user("staff", is_staff=True)


@pytest.fixture
def twilio(settings):
    """A local Twilio, set as the deployment's account."""
    with TwilioRest() as server:
        for name, value in server.environ.items():
            setattr(settings, name, value)
        yield server


@pytest.fixture
def eager_tasks():
    """Celery tasks run where they are queued, which in a test needs a commit."""
    celery.conf.task_always_eager = celery.conf.task_eager_propagates = True
    yield
    celery.conf.task_always_eager = celery.conf.task_eager_propagates = False
