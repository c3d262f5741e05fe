"""People stay who they were when the secret key changes, while the old one is still listed."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory

from knowledge.chat.readers import SESSION_KEY, readers_of
from knowledge.models import Collection, Invitation, Question
from tenants import experiments
from tenants.models.experiments import Exposure, Metric
from tests.tenants.experiments.designs import outcomes, started
from tests.tenants.privacy.lives import ZEB
from tests.tenants.privacy.test_erasure import forget


@pytest.fixture
def change_key(settings):
    def change():
        settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "a new key"

    return change


def test_a_reader_keeps_their_questions_and_allowance_and_can_be_erased(
    plumbing, owner, change_key
):
    manual = Collection.objects.get()
    invitation = Invitation.objects.create(
        tenant=plumbing, collection=manual, name=ZEB.email, cap=5
    )
    request = RequestFactory().get("/")
    request.session, request.user = {SESSION_KEY: [invitation.pk]}, AnonymousUser()
    before = readers_of(request)[0]
    before.spend_a_question()
    manual.questions.create(tenant=plumbing, pseudonym=before.pseudonym, conversation=uuid4())

    change_key()

    after = readers_of(request)[0]
    assert (after.questions_left, after.questions.count()) == (4, 1)
    forget(plumbing, ZEB.email)
    assert not Question.objects.exists()


def test_an_experiment_counts_a_person_once_and_can_forget_them(plumbing, change_key):
    experiment = started(plumbing, "greeting")
    experiments.expose(experiment, ZEB.number)

    change_key()

    experiments.expose(experiment, ZEB.number)
    experiments.record(plumbing.pk, "greeting", ZEB.number, Metric.BOOKED)
    assert (Exposure.objects.count(), outcomes()) == (1, ["booked"])
    forget(plumbing)
    assert not Exposure.objects.exists()
