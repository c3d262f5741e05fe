"""Idempotency, rate limits, paging and the shape of errors."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone
from redis import RedisError

from calls.models import Call
from outreach.models import Message
from tenants.api import idempotency
from tenants.models import ApiKey
from tenants.models.api_keys import ApiWrite
from tests.tenants.api.samples import CUSTOMER, client_for, stock

HELLO = {"to": CUSTOMER, "body": "Hello."}


def send(api, key, body=HELLO):
    return api.post("/api/v1/messages", body, "application/json", HTTP_IDEMPOTENCY_KEY=key)


def sent():
    return Message.objects.filter(body="Hello.").count()


@pytest.mark.django_db(transaction=True)
def test_repeats_that_race_do_the_work_once(api, ids):
    together = threading.Barrier(6)

    def racer(_):
        together.wait()
        try:
            load = {"origin": "A", "destination": "B", "truck": "C", "goods": "D", "tonnes": 1}
            return Client(**api.defaults).post(
                "/api/v1/loads",
                load | {"loading_on": "2031-01-05"},
                "application/json",
                HTTP_IDEMPOTENCY_KEY="race",
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(racer, range(6)))
    made = {each.json()["id"] for each in answers if each.status_code == 201}
    assert len(made) == 1
    assert {each.json()["code"] for each in answers if each.status_code != 201} <= {"in_progress"}
    assert api.get("/api/v1/loads").json()["count"] == 2


def test_a_repeat_that_arrives_midway_is_told_to_wait(api, ids):
    midway = []
    with patch("outreach.sending.queueing.enqueue", lambda _: midway.append(send(api, "k"))):
        assert send(api, "k").status_code == 202
    assert (midway[0].json()["code"], midway[0]["Retry-After"], sent()) == ("in_progress", "1", 1)


def test_a_key_is_for_one_request_however_its_json_is_ordered(api, ids):
    send(api, "k")
    assert send(api, "k", dict(reversed(HELLO.items())))["Idempotent-Replayed"] == "true"
    other = send(api, "k", HELLO | {"body": "Goodbye."})
    elsewhere = api.post("/api/v1/prospects", HELLO, "application/json", HTTP_IDEMPOTENCY_KEY="k")
    assert [each.json()["code"] for each in (other, elsewhere)] == ["idempotency_key_reused"] * 2


def test_an_upload_under_a_used_key_must_be_the_same_file(api, ids):
    def upload(text):
        form = {"file": SimpleUploadedFile("a.md", text)}
        return api.post("/api/v1/collections/x/uploads", form, HTTP_IDEMPOTENCY_KEY="k")

    assert [upload(text).status_code for text in (b"One.", b"One.", b"Two.")] == [202, 202, 422]


def test_keys_are_each_tenants_own_and_free_after_a_refusal_or_a_day(api, ids, rival):
    assert send(api, "k", HELLO | {"body": ""}).status_code == 422
    first = send(api, "k").json()["id"]
    stock(rival, "other")
    assert send(client_for(rival), "k").json()["id"] != first
    idempotency.sweep(timezone.now() + timedelta(hours=23))
    assert send(api, "k").json()["id"] == first
    idempotency.sweep(timezone.now() + timedelta(hours=25))
    assert send(api, "k").json()["id"] != first


def test_a_request_that_failed_after_queueing_sends_nothing_more_when_tried_again(api, ids):
    with patch("tenants.accounts.audit.record", side_effect=RuntimeError("internal detail")):
        failed = send(api, "k")
    assert (failed.json()["code"], "internal" in failed.text) == ("server_error", False)
    assert (send(api, "k").status_code, sent()) == (202, 1)


def test_a_request_whose_server_died_is_taken_over(api, ids):
    with patch("tenants.accounts.audit.record", side_effect=SystemExit), pytest.raises(SystemExit):
        send(api, "k")
    assert send(api, "k").status_code == 409
    ApiWrite.objects.update(running_until=timezone.now())
    assert (send(api, "k").status_code, sent()) == (202, 1)


def test_each_key_has_its_own_allowance_each_minute(api, plumbing):
    other = client_for(plumbing)
    ApiKey.objects.update(per_minute=2)
    start = datetime(2027, 3, 1, 9, 0, 45, tzinfo=UTC)
    with patch("django.utils.timezone.now", return_value=start) as clock:
        answers = [api.get("/api/v1/calls") for _ in range(3)]
        assert [each["RateLimit-Remaining"] for each in answers] == ["1", "0", "0"]
        assert [each.status_code for each in answers] == [200, 200, 429]
        assert answers[-1]["Retry-After"] == "15"
        assert other.get("/api/v1/calls").status_code == 200
        clock.return_value += timedelta(seconds=15)
        assert api.get("/api/v1/calls").status_code == 200


def test_the_api_outlives_redis(api):
    with patch("tenants.api.admission.cache.add", side_effect=RedisError):
        assert api.get("/api/v1/calls").status_code == 200


def test_pages_hold_each_row_once_even_when_times_tie(api, plumbing):
    now = timezone.now()
    Call.objects.bulk_create(
        Call(tenant=plumbing, channel="phone", started_at=now) for _ in range(520)
    )
    assert len(api.get("/api/v1/calls?limit=9999").json()["items"]) == 500
    seen, offset = [], 0
    while offset is not None:
        page = api.get("/api/v1/calls", {"offset": offset}).json()
        seen += [each["id"] for each in page["items"]]
        offset = page["next_offset"]
    assert len(seen) == len(set(seen)) == 520


def test_every_error_has_one_shape(api, client):
    def post(body, kind="application/json", **headers):
        return api.post("/api/v1/messages", body, kind, **headers)

    large = {"body": "x" * 3_000_000}
    refusals = [
        (401, client.get("/api/v1/calls")),
        (404, api.get("/api/v1/")),
        (404, Client(enforce_csrf_checks=True).post("/api/v1/nothing")),
        (404, api.get("/api/v1/threads/1")),
        (405, api.delete("/api/v1/calls")),
        (400, api.get("/api/v1/calls", HTTP_HOST="")),
        (400, api.get("/api/v1/calls", HTTP_HOST="elsewhere.example")),
        (400, post("{")),
        (400, post("[" * 100_000, HTTP_IDEMPOTENCY_KEY="k")),
        (400, api.post("/api/v1/collections/a/uploads", "x", "multipart/form-data")),
        (413, post(large)),
        (413, post(large, HTTP_IDEMPOTENCY_KEY="k")),
        (422, post(HELLO, HTTP_IDEMPOTENCY_KEY="k" * 256)),
        (422, post(HELLO | {"body": "a\0b"})),
        (422, post(HELLO | {"body": "\ud800"})),
        (422, api.get("/api/v1/calls?since=2027-03-01T09:00:00")),
    ]
    assert [response.status_code for _, response in refusals] == [status for status, _ in refusals]
    assert all(set(response.json()) == {"code", "detail", "fields"} for _, response in refusals)
    named = post({"to": "555", "bdy": "Hi"}).json()["fields"]
    assert {each["field"] for each in named} == {"to", "body", "bdy"}
