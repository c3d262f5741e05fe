import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_q.models import OrmQ

from knowledge import tasks
from knowledge.ingestion import sync as syncing
from knowledge.ingestion.embedding import catch_up, embedded_count
from knowledge.ingestion.sources import add_source, due, open_collection, remove_source
from knowledge.ingestion.sync import sync
from knowledge.models import Posting, Source
from knowledge.retrieval import postings
from knowledge.retrieval.search import search
from tenants.scope import tenant_scope
from tests.knowledge.corpus import DRAINS, FROST, HEATERS, found, load


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "help/winter").mkdir(parents=True)
    (tmp_path / "help/care.md").write_text(f"## Heaters\n{HEATERS}\n## Drains\n{DRAINS}")
    (tmp_path / "help/winter/frost.txt").write_text(FROST)
    return tmp_path / "help"


@pytest.fixture
def source(plumbing, folder):
    return add_source(open_collection(plumbing, "help"), str(folder))


def jsonl(path, **texts):
    path.write_text("\n".join(json.dumps({"id": key, "text": texts[key]}) for key in texts))
    return str(path)


def test_a_folder_is_searchable_by_words_before_anything_is_embedded(source):
    assert str(sync(source)) == "2 added"
    [hit] = search(source.collection, "dripping tap")
    assert (hit.passage.document.key, hit.cosine) == ("winter/frost.txt", None)


def test_a_resync_skips_swaps_and_removes(source, folder):
    sync(source)
    catch_up(source.collection)
    heaters = source.collection.passages.get(text=HEATERS)
    assert str(sync(source)) == "2 unchanged"

    (folder / "care.md").write_text(f"## Frost\n{FROST}\n## Heaters\n{HEATERS}")
    (folder / "winter/frost.txt").unlink()
    assert str(sync(source)) == "1 changed, 1 removed"

    assert not postings.match(source.collection, ["auger"]).holders
    assert source.collection.passages.get(position=1) == heaters
    assert embedded_count(source.collection) == 1


def test_a_bad_file_is_named_keeps_its_last_version_and_stops_nothing(source, folder):
    sync(source)
    (folder / "care.md").write_bytes(b"\0\1\2\3binary")
    (folder / "new.txt").write_text(f"Sump pumps. {FROST}")
    (folder / "logo.png").write_bytes(b"png")

    assert str(sync(source)) == "1 added, 1 unchanged, 1 failed"
    assert source.problems == [
        "care.md: it holds binary data, not text",
        "logo.png: its type is not supported",
    ]
    assert found(source.collection, "auger") == ["care.md"]


def test_a_folder_that_has_vanished_loses_nothing(source, folder):
    sync(source)
    shutil.rmtree(folder)
    sync(source)
    assert (source.status, source.documents.count()) == (Source.Status.FAILED, 2)


def crash_on_write(monkeypatch, number):
    update, writes = postings.update, iter(range(1, 100))

    def failing(*args, **kwargs):
        update(*args, **kwargs)
        if next(writes) == number:
            raise MemoryError

    monkeypatch.setattr(syncing, "BATCH_BLOCKS", 1)
    monkeypatch.setattr(postings, "update", failing)


def test_a_crash_keeps_whole_documents_and_the_sweep_resumes(
    source, monkeypatch, django_capture_on_commit_callbacks
):
    crash_on_write(monkeypatch, 2)
    with pytest.raises(MemoryError):
        sync(source)
    assert [each.key for each in source.documents.all()] == ["care.md"]

    with django_capture_on_commit_callbacks(execute=True):
        tasks.sweep()
    assert {task.func() for task in OrmQ.objects.all()} == {
        "knowledge.tasks.sync_source",
        "knowledge.tasks.embed",
    }
    tasks.sync_source(source.tenant_id, source.pk)
    source.refresh_from_db()
    assert (source.status, source.summary) == (Source.Status.DONE, "1 added, 1 unchanged")


def test_a_source_that_keeps_killing_its_worker_is_given_up(source):
    Source.objects.update(status=Source.Status.READING, attempts=syncing.MAX_ATTEMPTS)
    tasks.sync_source(source.tenant_id, source.pk)
    source.refresh_from_db()
    assert source.status == Source.Status.FAILED


@pytest.mark.django_db(transaction=True)
def test_a_reader_sees_the_old_version_until_the_swap_commits(plumbing, monkeypatch):
    collection = load(plumbing, care=HEATERS)
    update, seen = postings.update, []

    def look():
        with tenant_scope(plumbing):
            seen.append([hit.passage.text for hit in search(collection, "anode auger")])
        connection.close()

    def update_then_look(*args, **kwargs):
        update(*args, **kwargs)
        with ThreadPoolExecutor() as pool:
            pool.submit(look).result()

    monkeypatch.setattr(postings, "update", update_then_look)
    load(plumbing, care=DRAINS)
    assert seen == [[HEATERS]]
    assert [hit.passage.text for hit in search(collection, "anode auger")] == [DRAINS]


def test_a_source_is_due_when_its_hours_have_passed(source):
    sync(source)
    now = timezone.now()
    assert not due(now + timedelta(days=99))
    Source.objects.update(resync_hours=6)
    assert not due(now + timedelta(hours=5))
    assert list(due(now + timedelta(hours=7))) == [source]


def test_files_that_share_a_name_are_both_kept(source, tmp_path):
    sync(source)
    (tmp_path / "care.md").write_text(FROST)
    other = add_source(source.collection, str(tmp_path / "care.md"))

    assert sync(other).notes == ["care.md: another document has that name, so this is care.md (2)"]
    assert (str(sync(source)), str(sync(other))) == ("2 unchanged", "1 unchanged")


def test_an_id_in_a_later_file_replaces_its_document_unless_both_come_in_one_run(
    plumbing, tmp_path
):
    collection, run = open_collection(plumbing, "help"), set()
    sync(add_source(collection, jsonl(tmp_path / "old.jsonl", a=HEATERS)))
    newer = add_source(collection, jsonl(tmp_path / "new.jsonl", a=DRAINS))
    assert str(sync(newer, claimed=run)) == "1 changed"
    sync(add_source(collection, jsonl(tmp_path / "more.jsonl", a=FROST)), claimed=run)
    assert dict(collection.passages.values_list("document__key", "text")) == {
        "a": DRAINS,
        "a (2)": FROST,
    }


def test_removing_a_source_empties_the_index(source):
    sync(source)
    remove_source(source)
    source.collection.refresh_from_db()
    assert (source.collection.passage_count, source.collection.term_count) == (0, 0)
    assert not Posting.objects.exists()


def test_a_source_removed_while_it_is_read_leaves_nothing_in_the_index(plumbing, folder):
    source = add_source(open_collection(plumbing, "help"), str(folder))
    sync(source)
    (folder / "late.txt").write_text("Gutters are cleared in the autumn, before the first frost.")
    writers = [lambda: sync(source)]

    def write_while_it_waits_for_the_lock(execute, sql, *rest):
        if writers and sql.endswith("FOR NO KEY UPDATE"):
            writers.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(write_while_it_waits_for_the_lock):
        remove_source(source)
    source.collection.refresh_from_db()
    assert not writers
    assert (source.collection.passage_count, Posting.objects.count()) == (0, 0)
