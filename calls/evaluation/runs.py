"""A test run from the console: the business's scenarios, played and kept."""

from functools import partial

from calls.evaluation.comparison import Unhurried
from calls.models import Call, SavedScenario, ScenarioResult, TestRun
from calls.simulation.fitting import suite_for
from calls.simulation.playing import VOICES, Conditions, play
from calls.simulation.runner import Trial
from calls.simulation.scenario import Scenario, ScenarioError, parse_scenarios
from ori.ml.chat import Chat, ChatClient, Endpoint
from ori.ml.chat.outages import Outages
from tenants.business.chat import endpoint_of, reserve_for_chat
from tenants.models import Tenant

MOST_SAVED = 100
TRIAL_DEADLINE_S = 20


def scenarios_for(tenant: Tenant, trade: str = "") -> list[Scenario]:
    rows = SavedScenario.objects.filter(tenant=tenant, is_active=True)[:MOST_SAVED]
    # Whatever tenant a script names, it is played against its owner.
    saved = [
        scenario.model_copy(update={"name": row.name, "tenant": tenant.slug})
        for row in rows
        for scenario in parse_scenarios(row.script, row.name)
    ]
    return [*saved, *suite_for(tenant, trade=trade)]


def carry_out(run: TestRun) -> None:
    scenarios = scenarios_for(run.tenant, run.trade)
    TestRun.objects.filter(pk=run.pk).update(planned=len(scenarios) * run.repeats)
    failures: list[str] = []
    model = run.chat_model
    chat = partial(_on_trial, endpoint_of(model), Outages(), failures) if model else None
    conditions = Conditions(
        voices=VOICES if run.spoken else (), noise_db=run.noise, trial=Trial(run.greeting, chat)
    )
    for repeat in range(run.repeats):
        for position, scenario in enumerate(scenarios):
            if not TestRun.objects.filter(pk=run.pk).exists():
                return
            result = ScenarioResult(tenant=run.tenant, run=run, name=scenario.name[:200])
            _play_into(result, scenario, conditions, position, repeat)
            result.save()
    if failures:
        # Ori falls back on its written lines, so every scenario can pass with a dead model.
        run.problem = f"The model on trial {failures[0]} (failed requests: {len(failures)})."


def _play_into(
    result: ScenarioResult, scenario: Scenario, conditions: Conditions, position: int, repeat: int
) -> None:
    try:
        played = play(scenario, conditions, position, repeat)
    except ScenarioError as error:
        result.passed, result.failures = False, [f"could not be played: {error}"]
        return
    outcome = played.outcome
    result.passed, result.failures = not played.failures, played.failures
    result.voice = Tenant.Voice(played.voice).label if played.voice else ""
    result.disposition, result.disclosed = outcome.disposition, bool(outcome.disclosures)
    result.transcript, result.texts = outcome.transcript, outcome.texts
    result.refusals = outcome.refusals


def _on_trial(endpoint: Endpoint, outages: Outages, failures: list[str], call: Call) -> Chat:
    budget = partial(reserve_for_chat, call.tenant)
    client = ChatClient([endpoint], budget, outages, lambda _, reason: failures.append(reason))
    return Unhurried(client, TRIAL_DEADLINE_S)
