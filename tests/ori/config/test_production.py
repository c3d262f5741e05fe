import os
import secrets
import subprocess

import pytest

from ori.config import environment
from ori.config.home import SetupError
from tests.stack import ORI

COMPLETE = {"ORI_SECRET_KEY": secrets.token_urlsafe(48), "ORI_PUBLIC_URL": "https://ori.example"}


def ori(*arguments, **environ):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "ori.settings", "ORI_PRODUCTION": "1"} | environ
    return subprocess.run([ORI, *arguments], env=env, capture_output=True, text=True)


def test_production_settings_pass_the_deployment_check():
    checked = ori("check", "--deploy", "--fail-level=WARNING", **COMPLETE)

    assert "no issues (0 silenced)" in checked.stdout, checked.stderr


def test_a_role_does_not_start_without_the_secret_key():
    refused = ori("run", "web", ORI_PUBLIC_URL="https://ori.example")

    assert refused.returncode == 1
    assert "ORI_SECRET_KEY" in refused.stderr and "Traceback" not in refused.stderr


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"ORI_SECRET_KEY": "short"}, "ORI_SECRET_KEY"),
        ({"ORI_SECRET_KEY": "x" * 64}, "ORI_SECRET_KEY"),
        ({"ORI_PUBLIC_URL": "http://ori.example"}, "ORI_PUBLIC_URL"),
        ({"ORI_DEBUG": "1"}, "ORI_DEBUG"),
        ({"TWILIO_ACCOUNT_SID": "AC1"}, "TWILIO_AUTH_TOKEN"),
        ({"EMAIL_HOST_USER": "ori"}, "EMAIL_HOST_PASSWORD"),
        ({"ORI_TURN_URLS": "turn:turn.example"}, "ORI_TURN_SECRET"),
    ],
)
def test_what_is_missing_is_named(change, named):
    with pytest.raises(SetupError, match=named):
        environment.require_complete(COMPLETE | change)
