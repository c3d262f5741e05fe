from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import stats

from tenants import experiments
from tenants.experiments import lifecycle
from tenants.experiments.assignment import arm
from tenants.models.experiments import Exposure, Metric
from tenants.scope import tenant_scope
from tests.tenants.experiments.designs import GREETINGS, outcomes, started

NUMBERS = [f"+1416555{n:04}" for n in range(3000)]


@pytest.fixture
def experiment(plumbing):
    return started(plumbing, "greeting")


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(), min_size=1, max_size=4))
def test_a_person_keeps_their_variant_whoever_comes_between(experiment, subjects):
    tenant = experiment.tenant
    before = {each: experiments.wording(tenant, "greeting", each) for each in subjects}

    for each in [*reversed(subjects), *subjects]:
        experiments.expose(experiment, each)
        assert experiments.wording(tenant, "greeting", each) == before[each]

    assert Counter(Exposure.objects.values_list("variant__value", flat=True)) == Counter(
        before.values()
    )
    Exposure.objects.all().delete()


@settings(max_examples=15)
@given(st.text(), st.integers(2, 5))
def test_neighbouring_numbers_are_split_evenly_and_afresh_by_each_experiment(salt, arms):
    pairs = Counter((arm(salt, each, arms), arm(f"{salt}2", each, arms)) for each in NUMBERS)

    assert len(pairs) == arms**2
    assert stats.chisquare(list(pairs.values())).pvalue > 1e-5


def test_an_upgrade_moves_nobody():
    assert [arm("salt", each, 3) for each in NUMBERS[:8]] == [1, 0, 2, 1, 1, 0, 1, 0]


def test_there_is_a_wording_only_while_this_business_runs_that_kind(experiment, plumbing, rival):
    assert experiments.wording(plumbing, "greeting", "a") in GREETINGS
    assert not Exposure.objects.exists()
    assert experiments.wording(plumbing, "outreach", "a") is None
    with tenant_scope(plumbing, rival):
        assert experiments.wording(rival, "greeting", "a") is None
    with pytest.raises(lifecycle.AlreadyRunning):
        started(plumbing, "greeting")

    lifecycle.stop(experiment, timezone.now())
    lifecycle.start(experiment, timezone.now())

    assert experiments.wording(plumbing, "greeting", "a") is None


def test_an_outcome_counts_once_and_only_soon_after_an_exposure(experiment, plumbing):
    experiments.expose(experiment, NUMBERS[0])
    for number in [NUMBERS[0], NUMBERS[0], NUMBERS[1]]:
        experiments.record(plumbing.pk, "greeting", number, Metric.STAYED)
    Exposure.objects.update(at=timezone.now() - timedelta(days=15))
    experiments.record(plumbing.pk, "greeting", NUMBERS[0], Metric.BOOKED)

    assert outcomes() == ["stayed"]
    assert "416555" not in Exposure.objects.get().subject
