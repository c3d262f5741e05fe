"""A limit on a whole HTTP exchange. The timeout of `requests` starts again with every byte."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from ori.net import outbound


@contextmanager
def session_lasting(seconds: float) -> Iterator[requests.Session]:
    """A guarded session whose connections are cut when time is up. Raises `requests.Timeout`."""
    deadline = time.monotonic() + seconds

    def watch(opened: socket.socket) -> None:
        # A copy, since TLS takes the original over.
        copy = watches.enter_context(opened.dup())
        timer = threading.Timer(deadline - time.monotonic(), _cut, [copy])
        watches.callback(timer.cancel)
        timer.start()

    with outbound.session() as session, ExitStack() as watches:
        for adapter in session.adapters.values():
            assert isinstance(adapter, HTTPAdapter)
            pools = adapter.poolmanager.pool_classes_by_scheme
            adapter.poolmanager.pool_classes_by_scheme = {
                scheme: _watched(pool, watch) for scheme, pool in pools.items()
            }
        try:
            yield session
        except requests.RequestException:
            if time.monotonic() < deadline:
                raise
        # An answer that was cut short can look complete.
        if time.monotonic() >= deadline:
            raise requests.Timeout


def _watched(pool: Any, watch: Callable[[socket.socket], None]) -> Any:
    class Connection(pool.ConnectionCls):  # type: ignore[misc]
        def _new_conn(self) -> socket.socket:
            opened: socket.socket = super()._new_conn()
            watch(opened)
            return opened

    return type(pool.__name__, (pool,), {"ConnectionCls": Connection})


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
