"""An author's limits hold however their requests arrive."""

import pytest
from django.urls import reverse

from referee.drafts import Draft
from referee.models import Paper
from referee.papers import bibliography, submissions
from referee.papers.authors import Refusal
from tests.referee.report.conftest import TEXT, stored, upload
from tests.tenants.diary import race

DRAFT = Draft("Bridges", TEXT)
RACERS = 8


def refusals(outcomes):
    return sum(isinstance(each, Refusal) for each in outcomes)


@pytest.mark.django_db(transaction=True)
def test_papers_sent_together_keep_to_the_limit(author, library):
    def send(number):
        with author.scope():
            return submissions.submit(author, DRAFT, collection=library)

    assert refusals(race(author.tenant, RACERS, send)) == RACERS - submissions.MAX_UNDER_WAY


@pytest.mark.django_db(transaction=True)
def test_sources_sent_together_keep_to_the_limit(author, monkeypatch):
    monkeypatch.setattr(bibliography, "MAX_UPLOADS", 2)
    outcomes = race(author.tenant, RACERS, lambda number: upload(author, text=f"Work {number}."))
    assert refusals(outcomes) == RACERS - 2


def test_a_stopped_paper_waits_for_room_too(signed_in, author, library):
    stopped = stored(author, library)
    with author.scope():
        Paper.objects.update(stage="failed")
        for _ in range(submissions.MAX_UNDER_WAY):
            submissions.submit(author, DRAFT, collection=library)
    again = reverse("referee:resume", args=[author.tenant.slug, stopped.pk])

    page = signed_in.post(again, follow=True).text
    assert "Wait for one to finish" in page and "The check stopped" in page
