"""Collections stored by the version that read a table as loose paragraphs."""

from django.core.files.base import ContentFile
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from knowledge import tasks
from knowledge.ingestion.sources import add_source, add_upload, due, open_collection
from knowledge.ingestion.store import Incoming, save_documents
from knowledge.models import Source
from knowledge.reading.draft import Draft, Paragraph
from knowledge.retrieval.search import search
from tests.knowledge.corpus import DRAINS, FROST, found

PRICES = "| Job | Price |\n|---|---|\n| Tap repair | ~~$120~~ $95 |\n"
MISREAD = "Job: Tap repair; Price: ~~$120~~ $95"


def store(source, name, origin, text):
    draft = Draft(name, name, [Paragraph(text, is_fact=True)])
    save_documents(source.collection, [Incoming(draft, origin, "old")], source=source)
    Source.objects.update(status=Source.Status.DONE, synced_at=timezone.now())


def upgrade():
    connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    for target in ([("knowledge", "0004_private_collections")], newest):
        MigrationExecutor(connection).migrate(target)


def test_an_upload_answers_as_it_did_until_it_has_been_read_again(plumbing):
    collection = open_collection(plumbing, "help")
    source = add_upload(collection, ContentFile(PRICES.encode(), "prices.md"))
    store(source, "prices.md", "upload:prices.md", MISREAD)
    upgrade()

    assert [hit.passage.text for hit in search(collection, "tap")] == [MISREAD]
    assert list(due(timezone.now())) == [source]
    tasks.sync_source(plumbing.pk, source.pk)
    [hit] = search(collection, "tap")
    assert hit.passage.row["prices"] == [["Price", "$95"]]
    assert not due(timezone.now())


def test_reading_a_folder_again_unasked_neither_adds_nor_loses_a_file(plumbing, tmp_path):
    (tmp_path / "prices.md").write_text(PRICES)
    (tmp_path / "private.txt").write_text(DRAINS)
    source = add_source(open_collection(plumbing, "help"), str(tmp_path))
    store(source, "prices.md", str(tmp_path / "prices.md"), MISREAD)
    store(source, "moved.txt", str(tmp_path / "moved.txt"), FROST)
    upgrade()

    tasks.sync_source(plumbing.pk, source.pk)
    assert source.collection.passages.filter(row__item="Tap repair").exists()
    assert found(source.collection, "frozen pipes") == ["moved.txt"]
    assert found(source.collection, "auger") == []
