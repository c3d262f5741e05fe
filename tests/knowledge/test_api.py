import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from knowledge import tasks
from knowledge.models import Collection, Source
from tenants.models import ApiKey
from tenants.scope import tenant_scope
from tests.api_keys import issue_key
from tests.knowledge.corpus import DRAINS, FROST, HEATERS

HELP = "/api/v1/collections/help"


def client_for(tenant):
    with tenant_scope(tenant):
        return Client(headers={"Authorization": f"Bearer {issue_key(tenant, 'test')[1]}"})


@pytest.fixture
def api(plumbing, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return client_for(plumbing)


def put(api, key, text):
    return api.put(f"{HELP}/documents/{key}", {"text": text}, "application/json")


def upload(api, name, text):
    return api.post(f"{HELP}/uploads", {"file": SimpleUploadedFile(name, text.encode())})


def results(api, query):
    return [each["document"] for each in api.get(f"{HELP}/search", {"q": query}).json()["results"]]


def test_a_document_is_put_found_listed_and_deleted(api):
    outcomes = [put(api, "faq/1", text).json()["outcome"] for text in (HEATERS, DRAINS, DRAINS)]
    assert outcomes == ["added", "changed", "unchanged"]
    assert results(api, "auger") == ["faq/1"]
    assert [each["id"] for each in api.get(f"{HELP}/documents").json()["items"]] == ["faq/1"]
    similar = api.post(f"{HELP}/similar", {"text": DRAINS}, "application/json").json()
    assert similar["results"][0]["document"] == "faq/1"

    assert [api.delete(f"{HELP}/documents/faq/1").status_code for _ in range(2)] == [204, 404]
    assert results(api, "auger") == []


def test_an_edited_document_is_read_back_in_order(api):
    # Each is long enough to be a passage, and the unchanged one keeps its older row.
    first, second = (" ".join([text] * (1000 // len(text))) for text in (HEATERS, DRAINS))
    put(api, "care", second)
    put(api, "care", f"{first}\n\n{second}")

    assert api.get(f"{HELP}/documents/care").json()["passages"] == [first, second]


def test_an_upload_is_read_in_the_background_and_replaced_by_the_next(
    api, plumbing, tmp_path, django_capture_on_commit_callbacks
):
    for text in (HEATERS, FROST):
        with django_capture_on_commit_callbacks(execute=True):
            queued = upload(api, "care.md", text).json()
        assert queued["status"] == "queued"
        tasks.sync_source(plumbing.pk, queued["id"])

    source = api.get(f"{HELP}/sources/{queued['id']}").json()
    assert (source["status"], source["done"], source["summary"]) == ("done", 1, "1 changed")
    assert (results(api, "anode"), results(api, "freeze")) == ([], ["care.md"])
    assert api.get(HELP).json()["embedded_count"] == 0
    tasks.embed(plumbing.pk, Collection.objects.get().pk)
    assert api.get(HELP).json()["embedded_count"] == 1

    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete(f"{HELP}/sources/{queued['id']}").status_code == 204
    assert not list(tmp_path.rglob("*.md"))


def test_bad_input_is_refused_and_leaves_nothing_behind(api, tmp_path):
    refusals = [
        upload(api, "photo.png", "png"),
        put(api, "blank", " "),
        put(api, "x" * 600, FROST),
        api.post(f"{HELP}/sites", {"url": str(tmp_path)}, "application/json"),
        api.post(f"{HELP}/sites", {"url": tmp_path.as_uri()}, "application/json"),
    ]
    assert [each.status_code for each in refusals] == [422] * 5
    assert not Collection.objects.exists()


def test_a_site_is_queued(api):
    site = {"url": "http://localhost/help/", "resync_hours": 24}
    assert api.post(f"{HELP}/sites", site, "application/json").status_code == 202
    assert Source.objects.values_list("kind", "resync_hours").get() == ("site", 24)


def test_a_key_opens_only_its_own_tenant_and_only_until_revoked(api, rival, client):
    put(api, "secret", HEATERS)
    source = upload(api, "care.md", FROST).json()["id"]
    outsider = client_for(rival)

    assert outsider.get("/api/v1/collections").json()["items"] == []
    assert outsider.get(f"{HELP}/search?q=anode").status_code == 404
    put(outsider, "theirs", DRAINS)
    assert results(outsider, "anode") == []
    assert outsider.delete(f"{HELP}/sources/{source}").status_code == 404
    assert outsider.delete(f"{HELP}/documents/secret").status_code == 404

    ApiKey.objects.update(revoked_at=timezone.now())
    assert (api.get(HELP).status_code, client.get(HELP).status_code) == (401, 401)
