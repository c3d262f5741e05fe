"""An OpenAI-compatible chat server on loopback, with scripted replies and faults.

with ChatServer("First reply", {"intent": "book"}, Error(500), Hang()) as server:
    ...  # aim a client at server.url, then read server.requests

Each request takes the next step of the script, and the last step repeats. A step is text, a dict
(sent as JSON), one of the classes below, or a function from the request's body to any of those.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ERROR_CODES = {401: "invalid_api_key", 404: "model_not_found", 429: "rate_limit_exceeded"}


@dataclass
class Says:
    """`finish=None` ends the stream without finishing; `pause` comes before each piece.

    `usage` is the tokens read, written and, as Gemini counts them only in the total, thought.
    """

    text: str
    pieces: list | None = None
    finish: str | None = "stop"
    usage: tuple | None = (40, 10)
    pause: float = 0


@dataclass
class Error:
    status: int
    headers: dict | None = None


@dataclass
class Raw:
    """Any bytes, as a 200."""

    body: bytes
    content_type: str = "text/event-stream"


class Drop:
    """Closes the connection unanswered, as a server does with one that it thought idle."""


class Hang:
    """Takes the request and never answers."""


@dataclass
class Drip:
    """Sends `piece` for ever, often enough that no read times out."""

    piece: bytes = b": keep-alive\n\n"
    pause: float = 0.02


@dataclass
class Request:
    headers: dict
    body: dict


@dataclass
class Thinking:
    """A reasoning model. Its hidden tokens come first, and count against the output limit.

    `tokens` has what it spends at each effort that it accepts, and under None with none named.
    """

    tokens: dict
    refusal: str = "Unsupported value: 'reasoning_effort' does not support '{}' with this model."
    # OpenAI may answer 400, where others end the stream, when thought used the whole limit.
    fails_when_spent: bool = False


class ChatServer(ThreadingHTTPServer):
    """Needs `key` if one is given, and answers 400 to any parameter in `unsupported`.

    A parameter in `ignored` is dropped in silence, as Anthropic drops `response_format`.
    Each refused parameter costs the client `round_trip` seconds.
    """

    def __init__(self, *script, key=None, unsupported=(), ignored=(), thinking=None, round_trip=0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.ignored, self.thinking, self.round_trip = ignored, thinking, round_trip
        self.connections = 0
        self.script = list(script) or ["Hello."]
        self.key = key
        self.unsupported = unsupported
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = threading.Event()
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def next_step(self, body):
        with self._lock:
            step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        step = step(body) if callable(step) else step
        step = json.dumps(step) if isinstance(step, dict) else step
        return Says(step) if isinstance(step, str) else step


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def handle(self):
        self.server.connections += 1
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(Request({k.lower(): v for k, v in self.headers.items()}, body))
        if self.path != "/v1/chat/completions":
            return self.fail(Error(404))
        if server.key and self.headers["Authorization"] != f"Bearer {server.key}":
            return self.fail(Error(401))
        for name in server.unsupported:
            if name in body:
                server.closing.wait(server.round_trip)
                message = f"Unsupported parameter: '{name}' is not supported with this model."
                return self.send_error_body(400, message, "unsupported_parameter", param=name)
        body = {name: value for name, value in body.items() if name not in server.ignored}
        if server.thinking:
            return self.think(server.thinking, body)
        return self.play(server.next_step(body), body)

    def think(self, thinking, body):
        effort = body.get("reasoning_effort")
        if effort not in thinking.tokens:
            return self.send_error_body(400, thinking.refusal.format(effort), "unsupported_value")
        limit = body.get("max_tokens") or body["max_completion_tokens"]
        hidden = min(thinking.tokens[effort], limit)
        if hidden == limit and thinking.fails_when_spent:
            message = (
                "Could not finish the message because max_tokens or model output limit was "
                "reached. Please try again with higher max_tokens."
            )
            return self.send_error_body(400, message, None)
        words = self.server.next_step(body).text.split()
        said = words[: limit - hidden]
        finish = "stop" if said == words else "length"
        says = Says(" ".join(said), finish=finish, usage=(40, len(said), hidden))
        return self.play(says, body)

    def play(self, step, body):
        match step:
            case Error():
                self.fail(step)
            case Raw():
                self.send_whole(200, step.body, {"Content-Type": step.content_type})
            case Drop():
                self.close_connection = True
            case Hang():
                self.server.closing.wait()
                self.close_connection = True
            case Drip():
                self.begin_stream()
                while not self.server.closing.wait(step.pause):
                    self.send_chunk(step.piece)
                self.close_connection = True
            case Says() if body.get("stream"):
                self.stream(step, body)
            case Says():
                message = {"role": "assistant", "content": step.text}
                choice = {"index": 0, "message": message, "finish_reason": step.finish}
                self.send_json(200, completion("chat.completion", body, [choice], step.usage))

    def stream(self, says, body):
        def send(choices, usage=None):
            chunk = completion("chat.completion.chunk", body, choices, usage)
            self.send_chunk(f"data: {json.dumps(chunk)}\n\n".encode())

        def send_delta(delta, finish=None):
            send([{"index": 0, "delta": delta, "finish_reason": finish}])

        self.begin_stream()
        send_delta({"role": "assistant", "content": ""})
        for piece in says.pieces or re.findall(r"\s*\S+|\s+", says.text):
            self.server.closing.wait(says.pause)
            send_delta({"content": piece})
        if says.finish:
            send_delta({}, says.finish)
            if says.usage and body.get("stream_options", {}).get("include_usage"):
                send([], says.usage)
            self.send_chunk(b"data: [DONE]\n\n")
        self.send_chunk(b"")

    def fail(self, error):
        # OpenAI quotes part of a wrong key back. Quoting all of it shows up any leak.
        message = f"The request made with {self.headers['Authorization']} failed."
        headers = error.headers or ({"Retry-After": "1"} if error.status == 429 else {})
        self.send_error_body(error.status, message, ERROR_CODES.get(error.status), headers=headers)

    def send_error_body(self, status, message, code, param=None, headers=None):
        kind = "server_error" if status >= 500 else "invalid_request_error"
        error = {"message": message, "type": kind, "param": param, "code": code}
        self.send_json(status, {"error": error}, headers)

    def send_json(self, status, value, headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        self.send_whole(status, json.dumps(value).encode(), headers)

    def send_whole(self, status, content, headers):
        self.begin(status, {**headers, "Content-Length": len(content)})
        self.wfile.write(content)

    def begin_stream(self):
        self.begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def send_chunk(self, content):
        self.wfile.write(b"%x\r\n%b\r\n" % (len(content), content))


def completion(kind, request, choices, usage):
    return {
        "id": "chatcmpl-0",
        "object": kind,
        "created": 1_800_000_000,
        "model": request["model"],
        "choices": choices,
        "usage": usage
        and {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)},
    }
