import pytest
from django.urls import reverse
from django.utils.html import escape

from tenants.benchmarks.experiments import share_found_different
from tenants.experiments.results import results_of
from tenants.experiments.statistics import Tally, analyse
from tenants.models import Membership
from tenants.models.experiments import Experiment
from tenants.scope import tenant_scope
from tests.tenants.experiments.designs import GREETINGS, fill, started

ADD = reverse("admin:tenants_experiment_add")


def page_of(experiment, view="results"):
    return reverse(f"admin:tenants_experiment_{view}", args=[experiment.pk])


def test_figures_match_those_worked_by_hand():
    assert Tally(100, 30).rate() == pytest.approx((0.3, 0.2189, 0.3958), abs=1e-4)
    # Between the groups, 2 on 1 degree of freedom. Within them, 46 on 198.
    assert analyse([Tally(100, 30), Tally(100, 50)], 100).f == pytest.approx(2 / (46 / 198))


def test_identical_variants_are_called_different_one_time_in_twenty():
    assert 0.02 < share_found_different([0.3, 0.3, 0.3], 50, runs=600) < 0.08
    assert share_found_different([0.3, 0.6], 100, runs=30) > 0.9


@pytest.mark.parametrize(
    ("tallies", "headline"),
    [
        ([(0, 0), (0, 0), (0, 0)], "Too little data to say"),
        ([(50, 50), (49, 0), (50, 0)], "Too little data to say"),
        ([(50, 0), (50, 0), (50, 6)], "Too little data to say"),
        ([(50, 50), (50, 50), (50, 50)], "Too little data to say"),
        ([(50, 15), (50, 18), (50, 20)], "No difference was found"),
        ([(50, 5), (50, 28), (50, 30)], "The variants differ, with no single winner"),
        ([(50, 10), (50, 35), (50, 12)], "Variant B did best"),
        ([(50, 0), (50, 0), (50, 50)], "Variant C did best"),
    ],
)
def test_the_page_says_only_what_the_data_allow(client, member, plumbing, tallies, headline):
    experiment = started(plumbing, "insights", sample=50)
    fill(experiment, *tallies)
    client.force_login(member)

    page = client.get(page_of(experiment)).text

    assert headline in page and "nan" not in page.split()
    assert ("ANOVA" in page) == ("Too little" not in headline)


def test_running_on_past_the_planned_size_changes_no_verdict(plumbing):
    experiment = started(plumbing, "greeting", sample=50)
    fill(experiment, (50, 20), (50, 22))
    verdict = results_of(experiment)

    fill(experiment, (100, 0), (100, 100))

    assert results_of(experiment) == verdict


@pytest.mark.parametrize("kind", ["greeting", "insights"])
def test_more_variants_take_no_more_queries(plumbing, kind, django_assert_num_queries):
    experiment = started(plumbing, kind)
    with django_assert_num_queries(3):
        results_of(experiment)


def test_an_owner_designs_starts_and_stops_one(client, member):
    client.force_login(member)
    design = {"name": "Hello", "kind": "greeting", "metric": "booked", "sample": 100}
    lines = [GREETINGS[0], "", " <b>Hi</b> "]

    page = client.post(ADD, design | {"lines": "\r\n".join(lines)}, follow=True)
    experiment = Experiment.objects.get()
    assert "Not started" in page.text and escape("<b>Hi</b>") in page.text

    client.post(page_of(experiment), {"do": "start"})
    client.post(
        page_of(experiment, "change"), design | {"name": "Hi", "sample": 30, "lines": "a\nb"}
    )
    experiment.refresh_from_db()
    assert (experiment.is_running, experiment.name, experiment.sample) == (True, "Hi", 100)
    assert [each.value for each in experiment.variants.all()] == [GREETINGS[0], "<b>Hi</b>"]

    client.post(page_of(experiment), {"do": "stop"})
    assert Experiment.objects.get().stopped_at


@pytest.mark.parametrize(
    ("kind", "metric", "lines", "problem"),
    [
        ("greeting", "booked", "Hello\n" + "x" * 301, "at most 300 characters"),
        ("greeting", "booked", "Hello", "Give 2 to 5"),
        ("greeting", "booked", "Hello\nhello", "the same"),
        ("outreach", "booked", "Warm, pushy", "“pushy” is not one of"),
        ("outreach", "opened", "", "judged by one of"),
    ],
)
def test_a_bad_design_is_explained(client, member, kind, metric, lines, problem):
    client.force_login(member)
    design = {"name": "Bad", "kind": kind, "metric": metric, "sample": 100, "lines": lines}

    assert problem in client.post(ADD, design).text
    assert not Experiment.objects.exists()


def test_a_viewer_cannot_stop_one_and_a_rivals_is_out_of_sight(client, member, plumbing, rival):
    ours = started(plumbing, "greeting")
    with tenant_scope(rival):
        theirs = started(rival, "greeting")
    client.force_login(member)
    assert client.post(page_of(theirs), {"do": "stop"}).status_code in {403, 404}
    assert client.get(page_of(theirs)).status_code in {403, 404}

    Membership.objects.update(role=Membership.Role.VIEWER)

    assert client.get(page_of(ours)).status_code == 200
    assert client.post(page_of(ours), {"do": "stop"}).status_code == 403
