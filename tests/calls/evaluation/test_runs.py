from datetime import time
from decimal import Decimal

import pytest
from django.urls import reverse

from calls.admin.evaluation import EXAMPLE
from calls.evaluation import background, runs
from calls.evaluation.from_call import save_as_scenario
from calls.models import Call, SavedScenario, TestRun
from calls.simulation.fitting import suite_for, suite_for_trade
from calls.simulation.playing import Conditions, play, play_all
from calls.simulation.scenario import parse_scenarios
from ori.dialogue.events import Keyed, Silence
from tenants.business.spend import spent_today
from tenants.models import Appointment, Membership, OpeningHours, Service
from tenants.scope import tenant_scope
from tests.calls.evaluation.conftest import BOOKING
from tests.ori.dialogue.phone import NOW
from tests.standins.chat import ChatServer, Error

ADD = "admin:calls_testrun_add"


def failures(scenarios):
    played = list(play_all(scenarios, Conditions()))
    assert played
    return {each.scenario.name: each.failures for each in played if each.failures}


@pytest.fixture
def start(client, member, plumbing, monkeypatch):
    """Presses Start on a run of the first scenario alone, and does the background's work."""
    monkeypatch.setattr(runs, "suite_for", lambda *args, **kw: suite_for(*args, **kw)[:1])
    client.force_login(member)

    def start(**fields):
        response = client.post(reverse(ADD), {"tenant": plumbing.pk, "repeats": 1, **fields})
        run = TestRun.objects.first()
        for _ in range(2):  # A task may be delivered twice.
            background.play_test_run(plumbing.pk, run.pk)
        return client.get(response.url).text

    return start


def test_the_suite_fits_a_business_with_other_hours_zone_country_and_services(rival):
    with tenant_scope(rival):
        rival.time_zone, rival.region, rival.service_area = "Europe/London", "GB", ["Leeds"]
        rival.job_minutes, rival.start_every_minutes, rival.travel_minutes = 90, 45, 20
        rival.save()
        OpeningHours.objects.all().delete()
        OpeningHours.objects.create(tenant=rival, weekday=5, opens=time(17, 30), closes=time(23))
        Service.objects.create(tenant=rival, name="Piano tuning")
        suite = [each for each in suite_for(rival, now=NOW) if "probe" not in each.name]
    assert len(suite) == 16 and failures(suite) == {}


@pytest.mark.parametrize("trade", ["heating", "electrical", "clinic"])
def test_each_trades_callers_pass(plumbing, trade):
    assert failures(suite_for_trade(plumbing, trade, NOW, whole=False)) == {}


@pytest.mark.slow
@pytest.mark.parametrize("trade", ["plumbing", "clinic"])
def test_a_whole_suite_passes(plumbing, trade):
    assert failures(suite_for_trade(plumbing, trade, NOW, whole=True)) == {}


def test_a_trial_greeting_is_played_and_not_saved(start, plumbing):
    page = start(greeting="Howdy from <Pipes>.", repeats=2)
    assert "2 of 2 passed" in page and "Howdy from &lt;Pipes&gt;. I&#x27;m Ori" in page
    plumbing.refresh_from_db()
    assert (plumbing.greeting, Call.objects.count(), Appointment.objects.count()) == ("", 0, 0)


def test_a_model_that_is_not_in_use_is_tried_within_the_budget(start, plumbing, add_model):
    with ChatServer("Lovely. What's your name?") as server:
        assert "Lovely." in start(chat_model=add_model(server, is_active=False).pk)
        assert spent_today(plumbing) == len(server.requests) * Decimal("0.00009")
        plumbing.daily_budget = 0
        plumbing.save()
        assert "the budget is spent" in start(chat_model=add_model(server, is_active=False).pk)


def test_a_dead_model_is_reported_though_the_calls_pass(start, add_model):
    with ChatServer(Error(500)) as server:
        page = start(chat_model=add_model(server, is_active=False).pk)
    assert "1 of 1 passed" in page and "The model on trial" in page


def test_a_saved_scenario_is_played_against_its_owner_and_can_fail(start, plumbing, rival):
    script = EXAMPLE.replace("booked", "declined") + "tenant: rival\n"
    SavedScenario.objects.create(tenant=plumbing, name="mine", script=script)
    page = start()
    assert "ended as booked, not declined" in page and "Rival" not in page


def test_a_business_with_no_hours_is_told_so(start):
    OpeningHours.objects.all().delete()
    assert "Set its hours first" in start()


def test_one_run_at_a_time_and_no_other_business_sees_it(client, member, plumbing, rival):
    client.force_login(member)
    with tenant_scope(rival):
        theirs = TestRun.objects.create(tenant=rival)
    assert client.get(reverse("admin:calls_testrun_change", args=[theirs.pk])).status_code == 302
    form = {"tenant": plumbing.pk, "repeats": 1}
    assert client.post(reverse(ADD), form).status_code == 302
    assert "already running" in client.post(reverse(ADD), form).text


@pytest.mark.parametrize(
    ("script", "cause"),
    [("name: [", "Cannot read"), ("name: x", "opening"), (f"{EXAMPLE}---\n{EXAMPLE}", "one scen")],
    ids=range(3),
)
def test_a_bad_script_is_refused_with_its_cause(client, member, plumbing, script, cause):
    client.force_login(member)
    form = {"tenant": plumbing.pk, "name": "x", "script": script}
    assert cause in client.post(reverse("admin:calls_savedscenario_add"), form).text


@pytest.mark.parametrize(
    ("number", "said"),
    [
        ("+14165550150", [*BOOKING[:5], "Eleven then", "Yes", "No thanks"]),
        ("", [Silence(), *BOOKING[:3], Keyed("4165550199"), "Friday at two", "Yes"]),
        ("+14165550150", [*BOOKING[:4], "Friday at 2", "No, my surname", "L-E-E", "Yes", "Yes"]),
        ("+14165550142", ["I need to move my appointment", "Thursday at nine", "Yes", "No"]),
        ("+14165550150", ["My sink is leaking"]),
    ],
    ids=["slot taken", "withheld", "spelled", "returning", "hung up"],
)
def test_a_call_made_into_a_scenario_plays_out_the_same(make_call, number, said):
    make_call(*BOOKING)
    call = make_call(*said, number=number)
    (scenario,) = parse_scenarios(save_as_scenario(call).script, "saved")
    played = play(scenario, Conditions())
    assert played.failures == []
    spoken = [line["text"] for line in played.outcome.transcript if line["speaker"] == "agent"]
    assert spoken == [turn.said for turn in call.turns.all() if turn.said]


def test_only_a_worker_makes_a_scenario_of_a_call(client, member, make_call):
    client.force_login(member)
    url = reverse("admin:calls_savedscenario_from_call", args=[make_call(*BOOKING).pk])
    silent = reverse("admin:calls_savedscenario_from_call", args=[make_call().pk])
    assert client.get(url).status_code == 405
    assert "said nothing" in client.post(silent, follow=True).text
    assert client.post(url).url == client.post(url).url and SavedScenario.objects.count() == 1
    Membership.objects.update(role=Membership.Role.VIEWER)
    assert client.post(url).status_code == 403
