import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django_q.models import OrmQ

from knowledge import tasks
from knowledge.ingestion.sources import add_upload
from knowledge.models import Collection, Posting, Source
from tenants.scope import tenant_scope
from tests.knowledge.corpus import FROST, HEATERS, found, load

ADMIN = "/admin/knowledge"


@pytest.fixture
def guide(plumbing, member, client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    client.force_login(member)
    return load(plumbing, heaters=f"<script>alert(1)</script> {HEATERS}")


def add(client, collection, **fields):
    chosen = {"tenant": collection.tenant_id, "collection": collection.pk, "max_pages": 10}
    return client.post(f"{ADMIN}/source/add/", chosen | fields, follow=True)


def test_good_uploads_are_queued_with_progress_and_bad_ones_named(
    client, guide, django_capture_on_commit_callbacks
):
    files = [SimpleUploadedFile("frost.txt", FROST.encode()), SimpleUploadedFile("a.png", b"png")]
    with django_capture_on_commit_callbacks(execute=True):
        page = add(client, guide, files_to_read=files).text
    assert "a.png: its type is not supported" in page
    assert "<progress" in page

    tasks.sync_source(*OrmQ.objects.get().args())
    assert found(guide, "freeze") == ["frost.txt"]
    assert "1 added" in client.get(f"{ADMIN}/source/{Source.objects.get().pk}/change/").text


def test_only_staff_may_name_a_folder_and_nobody_a_private_address(client, guide, staff, tmp_path):
    assert "must start with http" in add(client, guide, address=tmp_path).text
    assert "private address" in add(client, guide, address="http://localhost/").text
    assert "Choose files or enter an address" in add(client, guide).text
    assert not Source.objects.exists()

    client.force_login(staff)
    add(client, guide, address=tmp_path)
    assert Source.objects.get().kind == Source.Kind.PATH


def test_a_documents_text_stays_text(client, guide):
    document = guide.documents.get()
    for url in [f"document/{document.pk}/change/", f"collection/{guide.pk}/try_search/?q=anode"]:
        assert "&lt;script&gt;alert(1)" in client.get(f"{ADMIN}/{url}").text


def test_deleting_a_document_takes_it_out_of_the_index(client, guide):
    chosen = {"action": "delete_selected", "_selected_action": guide.documents.get().pk}
    client.post(f"{ADMIN}/document/", chosen | {"post": "yes"})
    guide.refresh_from_db()
    assert (guide.passage_count, Posting.objects.count()) == (0, 0)


def test_a_collection_is_made_renamed_and_deleted(client, guide):
    fields = {"name": "Prices", "slug": "Prices", "mode": "lexical"}
    client.post(f"{ADMIN}/collection/add/", fields)
    assert "already has a collection" in client.post(f"{ADMIN}/collection/add/", fields).text

    renamed = {"name": "Guide", "slug": "guide", "mode": "hybrid", "local_model": "someone/else"}
    client.post(f"{ADMIN}/collection/{guide.pk}/change/", renamed)
    stored = Collection.objects.get(slug="guide")
    assert (stored.local_model, stored.passage_count) == (guide.local_model, 1)

    client.post(f"{ADMIN}/collection/{guide.pk}/delete/", {"post": "yes"})
    assert [each.slug for each in Collection.objects.all()] == ["prices"]


def test_another_business_is_out_of_reach(client, guide, rival):
    with tenant_scope(rival):
        theirs = load(rival, "rival-notes", **{"rival-frost": FROST})
        add_upload(theirs, SimpleUploadedFile("rival-file.txt", b"text"))
    for page in ["collection/", "document/", "source/", "source/add/"]:
        assert "rival-" not in client.get(f"{ADMIN}/{page}").text
    assert client.get(f"{ADMIN}/collection/{theirs.pk}/try_search/?q=tap").status_code in {403, 404}

    add(client, theirs, files_to_read=SimpleUploadedFile("mine.txt", b"text"))
    with tenant_scope(rival):
        assert theirs.sources.count() == 1
