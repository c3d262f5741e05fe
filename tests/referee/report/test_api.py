import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.api_keys import issue_key
from tests.referee.report.conftest import SENTENCES, TUNNEL, work

JSON = {"content_type": "application/json"}


def holding_a_key(tenant):
    return Client(headers={"Authorization": f"Bearer {issue_key(tenant, 'journal')[1]}"})


@pytest.fixture
def api(plumbing):
    return holding_a_key(plumbing)


def test_a_key_submits_reads_disputes_revises_and_deletes(api, library):
    sent = {"text": " ".join(SENTENCES[:2]), "collection": library.slug}
    receipt = api.post("/api/v1/papers", sent, **JSON).json()
    url = f"/api/v1/papers/{receipt['id']}"
    work()
    assert api.put(f"{url}/claims/2/dispute", {"should_be": "supported"}, **JSON).status_code == 204
    report = api.get(url).json()
    claim = report["claims"][1]
    assert (report["stage"], claim["verdict"]) == ("done", "contradicted")
    assert (claim["evidence"][0]["document"], claim["disputed_as"]) == ("bridge", "supported")
    assert "made of wood" in report["text"][claim["start"] : claim["end"]]
    assert "### 2. Contradicted" in api.get(f"{url}/report.md").text

    file = SimpleUploadedFile("second.md", SENTENCES[0].encode())
    sent = {"file": file, "collection": library.slug, "revises": receipt["id"]}
    revision = api.post("/api/v1/paper-files", sent).json()
    work()
    changes = api.get(f"/api/v1/papers/{revision['id']}").json()["changes"]
    assert changes == {"changed": [], "added": [], "removed": [2]}
    assert api.get("/api/v1/papers").json()["count"] == 2
    assert api.delete(url).status_code == 204
    assert api.get("/api/v1/papers").json()["items"] == []


def test_another_key_of_the_business_and_its_members_see_none_of_it(api, plumbing, signed_in, desk):
    file = SimpleUploadedFile("tunnel.txt", TUNNEL.encode())
    source = api.post("/api/v1/own-sources", {"file": file}).json()["id"]
    sent = {"text": SENTENCES[0], "own_sources": True}
    paper = api.post("/api/v1/papers", sent, **JSON).json()["id"]
    assert [each["name"] for each in api.get("/api/v1/own-sources").json()["items"]] == [file.name]

    other = holding_a_key(plumbing)
    assert other.get("/api/v1/own-sources").json()["items"] == []
    assert other.get(f"/api/v1/papers/{paper}").status_code == 404
    assert other.delete(f"/api/v1/own-sources/{source}").status_code == 404
    assert other.post("/api/v1/papers", sent | {"revises": paper}, **JSON).status_code == 404
    assert signed_in.get(f"{desk}{paper}/").status_code == 404
    assert api.delete(f"/api/v1/own-sources/{source}").status_code == 204


@pytest.mark.parametrize("sent", [{"text": " ", "collection": "harbours"}, {"text": SENTENCES[0]}])
def test_an_unusable_submission_is_refused(api, library, sent):
    assert api.post("/api/v1/papers", sent, **JSON).status_code == 422
