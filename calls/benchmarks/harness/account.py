"""A Twilio account on loopback, which signs webhooks and accepts every text without sending it."""

import json
import secrets
import threading
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

from twilio.request_validator import RequestValidator

from calls.simulation.phone import sid


class _Texts(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        """Its logs are empty, so Ori finds that it has missed nothing."""
        self.send_response_only(HTTPStatus.OK)
        self.end_headers()
        self.wfile.write(b'{"entries": []}')

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        body = json.dumps({"sid": sid("SM"), "status": "queued", "num_segments": "1"})
        self.send_response_only(HTTPStatus.CREATED)
        self.end_headers()
        self.wfile.write(body.encode())


class LoopbackAccount:
    def __init__(self) -> None:
        self.account_sid, self._auth_token = sid("AC"), secrets.token_hex()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Texts)

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def environ(self) -> dict[str, str]:
        url = f"http://127.0.0.1:{self._server.server_port}"
        return {
            "TWILIO_ACCOUNT_SID": self.account_sid,
            "TWILIO_AUTH_TOKEN": self._auth_token,
            "TWILIO_API_URL": url,
            "TWILIO_LOOKUP_URL": url,
        }

    def sign(self, url: str, params: Mapping[str, str] | None = None) -> str:
        return str(RequestValidator(self._auth_token).compute_signature(url, params or {}))
