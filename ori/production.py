"""What a production deployment must be given before it may start."""

from collections.abc import Iterator, Mapping

from ori.environment import flag
from ori.home import SetupError

SHORTEST_SECRET_KEY = 50
NEW_KEY = "python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
SECRET_FOR = {
    "TWILIO_ACCOUNT_SID": "TWILIO_AUTH_TOKEN",
    "EMAIL_HOST_USER": "EMAIL_HOST_PASSWORD",
    "ORI_TURN_URLS": "ORI_TURN_SECRET",
}


def require_complete(environ: Mapping[str, str]) -> None:
    if problems := list(_problems(environ)):
        raise SetupError("\n  ".join(["Production settings are incomplete:", *problems]))


def _problems(environ: Mapping[str, str]) -> Iterator[str]:
    key = environ.get("ORI_SECRET_KEY", "")
    if len(key) < SHORTEST_SECRET_KEY or len(set(key)) < 5:
        yield f"ORI_SECRET_KEY needs {SHORTEST_SECRET_KEY} random characters or more: {NEW_KEY}"
    if not environ.get("ORI_PUBLIC_URL", "").startswith("https://"):
        yield "ORI_PUBLIC_URL must be the https:// address of the proxy in front of Ori."
    if flag("ORI_DEBUG", environ=environ):
        yield "ORI_DEBUG must be off."
    for setting, secret in SECRET_FOR.items():
        if environ.get(setting) and not environ.get(secret):
            yield f"{setting} is set, but {secret} is not."
