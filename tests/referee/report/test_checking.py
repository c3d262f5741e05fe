from datetime import timedelta

import pytest
from django.utils import timezone
from django_q.models import OrmQ

from referee import tasks
from referee.arguments import Objection
from referee.drafts import pasted_draft
from referee.models import Claim, Paper, Upload
from referee.papers import checking
from referee.papers.bibliography import delete_upload
from referee.papers.submissions import delete_paper, dispute, resume, submit
from referee.report.contents import Report
from referee.verdicts import Evidence
from tests.referee.report.conftest import SENTENCES, TUNNEL, upload, work

SHORT = " ".join(SENTENCES[:2])
ABOUT_THE_TUNNEL = "The Quillon tunnel runs under the northern estuary."


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def as_the_author(author):
    with author.scope():
        yield


@pytest.fixture
def judged(monkeypatch):
    """The claims that have gone to the judge."""
    seen, judge = [], checking.judge
    monkeypatch.setattr(checking, "judge", lambda c, *a, **k: seen.append(c) or judge(c, *a, **k))
    return seen


def checked(author, text, **options):
    paper = submit(author, pasted_draft(text), **options)
    work()
    paper.refresh_from_db()
    return paper


def verdicts(paper):
    return list(paper.claims.values_list("verdict", flat=True))


def sweep():
    Paper.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    tasks.sweep()


def test_a_paper_is_checked_in_turns_and_each_verdict_is_saved_as_it_comes(
    author, library, monkeypatch
):
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    paper = submit(author, pasted_draft(SHORT), collection=library)
    for _ in range(2):
        tasks.check_paper(paper.tenant_id, str(paper.pk))
    assert verdicts(paper) == ["supported", ""]

    work()
    paper.refresh_from_db()
    assert (paper.stage, verdicts(paper)) == ("done", ["supported", "contradicted"])
    assert paper.claims.last().quotations[0].quote in library.passages.get().text


def test_the_sweep_finishes_what_a_dead_worker_left(author, library, judged, monkeypatch):
    save = Claim.save

    def die_while_saving_the_second(claim, *args, **kwargs):
        save(claim, *args, **kwargs)
        if len(judged) == 2:
            raise Killed

    monkeypatch.setattr(Claim, "save", die_while_saving_the_second)
    paper = submit(author, pasted_draft(SHORT), collection=library)
    with pytest.raises(Killed):
        work()
    assert (verdicts(paper), OrmQ.objects.count()) == (["supported", ""], 0)

    sweep()
    sweep()
    work()
    assert verdicts(paper) == ["supported", "contradicted"]
    assert len(judged) == 3


def test_a_step_that_keeps_failing_stops_the_paper_until_it_is_resumed(
    author, library, monkeypatch
):
    with monkeypatch.context() as broken:
        broken.setattr(checking, "judge", None)
        paper = checked(author, SENTENCES[0], collection=library)
    assert (paper.stage, paper.problem) == ("failed", checking.KEEPS_FAILING)
    resume(author, paper)
    work()
    assert verdicts(paper) == ["supported"]


def test_a_paper_deleted_during_a_step_stays_deleted(author, library, monkeypatch):
    split = checking.splitting.split_claims

    def deleting(text, **options):
        delete_paper(Paper.objects.get())
        return split(text, **options)

    monkeypatch.setattr(checking.splitting, "split_claims", deleting)
    submit(author, pasted_draft(SHORT), collection=library)
    work()
    assert not Paper.objects.exists() and not Claim.objects.exists()


def test_a_paper_whose_collection_has_gone_says_so(author, library):
    paper = submit(author, pasted_draft(SHORT), collection=library)
    library.delete()
    work()
    paper.refresh_from_db()
    assert paper.problem == checking.NO_SOURCES


def test_a_paper_waits_for_its_authors_sources_and_forgets_a_deleted_one(author, library):
    source = upload(author)
    OrmQ.objects.all().delete()
    text = f"{SENTENCES[0]} {ABOUT_THE_TUNNEL}"
    paper = checked(author, text, collection=library, uses_own_sources=True)
    assert verdicts(paper) == []

    sweep()
    work()
    assert verdicts(paper) == ["supported", "supported"]
    assert [each.quotations[0].upload_id for each in paper.claims.all()] == [None, source.pk]
    assert bytes(Upload.objects.get().content) == b""

    delete_upload(source)
    assert "single railway" not in str(list(paper.claims.values()))
    work()
    assert verdicts(paper) == ["supported", "not_addressed"]


def test_own_sources_are_used_only_when_chosen(author, library):
    upload(author)
    assert verdicts(checked(author, ABOUT_THE_TUNNEL, collection=library)) == ["not_addressed"]
    alone = checked(author, SENTENCES[0], collection=None, uses_own_sources=True)
    assert verdicts(alone) == ["not_addressed"]


def test_an_unreadable_source_says_why_and_holds_nothing_up(author):
    upload(author, "scan.pdf", "Not really a PDF.")
    upload(author, text=TUNNEL)
    upload(author, "the same again.txt", TUNNEL)
    work()
    bad, good = Upload.objects.all()
    assert (bad.status, good.status) == ("failed", "ready")
    assert "PDF" in bad.note


def test_an_objection_raised_but_not_answered_keeps_its_place(author, library, monkeypatch):
    passage = library.passages.get()
    too_low = Evidence.of(passage, passage.text[passage.text.index("Critics") :], "objects")
    found = Objection(too_low, answered=False, answer=None, raised=(0, len(SENTENCES[0])))
    monkeypatch.setattr(checking, "theses", lambda *given: [0, 1])
    monkeypatch.setattr(checking, "find_objections", lambda *given, **options: [found])
    report = Report(checked(author, SHORT, collection=library))

    [thesis], [objection] = report.theses, report.objections
    assert thesis.named == "claims 1 and 2"
    assert (objection.answered, objection.answer) == (False, SENTENCES[0])


def test_a_revision_rechecks_only_what_changed_and_keeps_disputes(author, library, judged):
    first = checked(author, SHORT, collection=library)
    dispute(first.claims.first(), "not_addressed", "Her office did.")
    judged.clear()

    second = checked(author, SHORT.replace("wood", "steel"), collection=library, revises=first)
    assert (second.version, verdicts(second)) == (2, ["supported", "supported"])
    assert len(judged) == 1
    assert second.claims.first().dispute_reason == "Her office did."

    upload(author)
    checked(author, SENTENCES[0], collection=library, uses_own_sources=True, revises=first)
    assert len(judged) == 2
