import pytest

from tests.ori.ops.test_doctor import well_set


@pytest.fixture(autouse=True)
def public(settings, tmp_path):
    settings.ORI_PUBLIC_URL, settings.MEDIA_ROOT = "https://ori.example", tmp_path


@pytest.fixture
def line(plumbing, twilio, settings):
    """Twilio's record of the plumber's number, with nothing wrong."""
    return twilio.add_number(plumbing.line, **well_set(settings.ORI_PUBLIC_URL))
