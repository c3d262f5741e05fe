import runpy
from importlib.util import find_spec

import pytest

from ori.config.home import SetupError

PRODUCTION = {"ORI_SECRET_KEY": "abcdefghij" * 5, "ORI_PUBLIC_URL": "https://ori.example"}


@pytest.fixture
def settings_with(monkeypatch):
    def read(**environ):
        for name, value in environ.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(find_spec("ori.settings").origin)

    return read


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("ORI_HOST", "", "127.0.0.1"),
        ("ORI_VOICE_HOST", "", "127.0.0.1"),
        ("ORI_PUBLIC_URL", "", "http://localhost:8000"),
        ("ORI_ICE_SERVERS", "", []),
        ("ORI_CHAT_INPUT_PRICE", "", 1),
        ("ORI_CHAT_INPUT_PRICE", " 0 ", 0),
        ("EMAIL_USE_TLS", "", True),
        ("EMAIL_USE_TLS", "False", False),
    ],
)
def test_a_setting_is_read_as_it_was_meant(settings_with, name, written, value):
    assert settings_with(**{name: written})[name] == value


def test_words_turn_production_and_debugging_on_as_a_digit_does(settings_with):
    read = settings_with(ORI_PRODUCTION="true", ORI_LOG_LEVEL="info", **PRODUCTION)

    assert read["SECURE_SSL_REDIRECT"] and read["LOGGING"]["root"]["level"] == "INFO"
    with pytest.raises(SetupError, match="ORI_DEBUG must be off"):
        settings_with(ORI_DEBUG="yes")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("ORI_PRODUCTION", "prod"),
        ("ORI_PUBLIC_URL", "ori.example"),
        ("ORI_ICE_SERVERS", "stun:stun.example"),
        ("ORI_CHAT_OUTPUT_PRICE", "$5"),
        ("ORI_CALL_PRICE_PER_MINUTE", "-1"),
        ("ORI_LOG_LEVEL", "loud"),
        ("ORI_LOG_FORMAT", "text"),
    ],
)
def test_a_wrong_setting_is_named(settings_with, name, written):
    with pytest.raises(SetupError, match=f"^{name} is "):
        settings_with(**{name: written})
