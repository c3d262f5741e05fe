"""The port that Ori listens on, and spare ones for what it starts."""

import errno
import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from ori.config.home import SetupError

LOOPBACK_FOR_WILDCARD = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def require_free(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise SetupError(f"ORI_PORT is {port}, but a port is a number from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use. Set ORI_PORT to another, "
                "or stop what is using it (`ori down`, if that is Ori)."
            ) from error
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Check ORI_HOST and ORI_PORT."
        ) from error


def still_waiting_for(host: str, port: int) -> list[str]:
    """The health checks that do not pass yet."""
    try:
        with closing(HTTPConnection(LOOPBACK_FOR_WILDCARD.get(host, host), port, 10)) as web:
            web.request("GET", "/healthz", headers={"Host": "localhost"})
            checks = json.load(web.getresponse())["checks"]
    except (OSError, HTTPException, ValueError):
        return ["web server"]
    return [name for name, passes in checks.items() if not passes]
