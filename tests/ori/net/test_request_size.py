import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from ori.asgi import application

MB = 2**20
FILES = b"multipart/form-data; boundary=a"


async def post_without_end(path, kind, length=None):
    """The status, the answer, and how many megabytes were taken first."""
    headers = [(b"content-type", kind), *([(b"content-length", b"%d" % length)] if length else [])]
    scope = {"type": "http", "method": "POST", "path": path, "headers": headers}
    sent, taken = [], 0

    async def receive():
        nonlocal taken
        taken += 1
        assert taken < 300
        return {"type": "http.request", "body": bytes(MB), "more_body": True}

    async def send(message):
        sent.append(message)

    await application(scope, receive, send)
    start, end = sent
    return start["status"], end["body"].decode(), taken


@pytest.mark.parametrize(
    ("path", "kind", "limit"),
    [
        ("/twilio/messages/", FILES, "2.5"),
        ("/mcp", b"application/json", "2.5"),
        ("/admin/login/", b"application/x-www-form-urlencoded", "2.5"),
        ("/api/v1/papers", b"application/json", "2.5"),
        ("/api/v1/paper-files", FILES, "51"),
        ("/referee/demo/", FILES, "256"),
    ],
)
async def test_a_declared_size_is_refused_unread(path, kind, limit):
    status, answer, taken = await post_without_end(path, kind, length=2**40)
    assert (status, taken) == (413, 0)
    assert f"the limit is {limit} MB" in answer


@pytest.mark.parametrize(("kind", "most"), [(b"application/json", 3), (FILES, 52)])
async def test_an_undeclared_size_is_refused_as_it_passes_the_limit(kind, most):
    status, answer, taken = await post_without_end("/api/v1/papers", kind)
    assert (status, json.loads(answer)["code"], taken) == (413, "too_large", most)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (lambda: {"a": [SimpleUploadedFile("a", b"a") for _ in range(101)]}, "100 files"),
        (lambda: {"a": ["a"] * 5001}, "5,000 fields"),
        (lambda: {"a": "a" * 3 * MB}, "2.5 MB"),
    ],
)
def test_a_form_that_holds_too_much_is_told_why(db, form, words):
    client = Client(enforce_csrf_checks=True)
    client.get("/admin/login/")
    response = client.post("/admin/login/", form())
    assert response.status_code == 413
    assert words in response.text
