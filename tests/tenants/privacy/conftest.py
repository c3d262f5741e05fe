from datetime import datetime

import pytest
from django.utils import timezone

from tests.standins.twilio_lookup import TwilioLookup
from tests.tenants.diary import at
from tests.tenants.privacy.lives import open_for_business


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings, tmp_path):
    """It stands at 11:00 on a Monday, for fields' defaults too. Set `clock.now` to move it."""
    settings.MEDIA_ROOT = tmp_path / "media"

    class Clock:
        now = at(1, 11)

    class AnyDatetime(type):
        def __instancecheck__(cls, value):
            return isinstance(value, datetime)

    class Stopped(metaclass=AnyDatetime):
        @staticmethod
        def now(tz=None):
            return Clock.now.astimezone(tz)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return Clock


@pytest.fixture
def twilio(twilio, settings):
    """With a stand-in for look-ups as well, which drafting a pitch makes."""
    with TwilioLookup() as lookup:
        settings.TWILIO_LOOKUP_URL = lookup.url
        yield twilio


@pytest.fixture
def owner(plumbing, clock):
    return open_for_business(plumbing)
