"""Websites as people type them, put as browsers send them in `Origin`."""

import re
from urllib.parse import urlsplit

USUAL_PORTS = {"http": 80, "https": 443}
# An origin goes into a Content-Security-Policy header, where anything more could change its sense.
HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*")


def origin_of(typed: str) -> str:
    """Raises ValueError, with a message for whoever typed it."""
    problem = f"“{typed}” is not a website's address. Write one such as https://example.com."
    if "*" in typed:
        raise ValueError(f"“{typed}” has a wildcard. List each website in full.")
    try:
        url = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise ValueError(problem) from None
    if url.scheme not in USUAL_PORTS or url.username or not HOST.fullmatch(host):
        raise ValueError(problem)
    return f"{url.scheme}://{host}" + (
        f":{port}" if port and port != USUAL_PORTS[url.scheme] else ""
    )
