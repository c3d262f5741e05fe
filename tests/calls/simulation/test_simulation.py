import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from calls.conversation import chat_model
from calls.models import Call
from calls.simulation.playing import Conditions, play_all
from calls.simulation.runner import simulate
from calls.simulation.scenario import BUILT_IN, Booking, read_scenarios
from calls.simulation.verdict import shortfalls
from knowledge.hooks import demo as knowledge_demo
from ori.dialogue.readers import chat
from outreach.models import Message
from tenants.models import Appointment, Tenant
from tenants.scheduling import booking
from tenants.scope import across_tenants
from tests.local_model import local_model_url  # noqa: F401

SUITE = {scenario.name: scenario for scenario in read_scenarios([BUILT_IN])}
PLAIN = """\
name: plain
tenant: demo-plumbing
now: 2027-03-01T09:30:00-05:00
from: +14165550142
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: Yes
  address: 42 Maple Avenue, Toronto
  time: [Tomorrow at ten, 11:00]
  confirm: Yes
expect:
  disposition: booked
"""


def rows(outcome):
    return outcome.disposition, outcome.appointments, outcome.texts, outcome.result


def without_ids(outcome):
    outcome.result.pop("appointment_id", None)
    return rows(outcome)


@pytest.fixture
def run(plumbing, tmp_path):
    def run(text, *options):
        path, out = tmp_path / "scenario.yaml", StringIO()
        path.write_text(text)
        call_command("simulate", path, "--json", *options, stdout=out)
        return json.loads(out.getvalue())

    return run


@pytest.mark.parametrize("name", SUITE)
def test_a_scenario_passes_and_ends_in_the_same_rows_with_a_lying_model(plumbing, name):
    if "FAQ" in name:
        with across_tenants():
            knowledge_demo.create()
    honest, lied_to = simulate(SUITE[name]), simulate(SUITE[name], lying_model=True)
    assert list(shortfalls(SUITE[name].expect, honest)) == []
    assert without_ids(lied_to) == without_ids(honest)
    assert [line["text"] for line in lied_to.transcript] == [x["text"] for x in honest.transcript]


@pytest.mark.slow
def test_scenarios_end_in_the_same_rows_with_a_real_model(
    plumbing,
    settings,
    monkeypatch,
    local_model_url,  # noqa: F811
):
    names = [
        "corrects the street number",
        "comes back from a silence",
        "quotes no price",
        "never books on a no",
        "carbon monoxide halfway through",
    ]
    written = [without_ids(simulate(SUITE[name])) for name in names]
    settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = local_model_url, "local"
    for module in (chat, chat_model):
        monkeypatch.setattr(module, "DEADLINE_S", 60)
    outcomes = [simulate(SUITE[name]) for name in names]
    assert list(map(without_ids, outcomes)) == written
    rules = {line["rule"] for outcome in outcomes for line in outcome.transcript}
    assert rules & {"model_wording", "gate_refused"}
    # A model may take some of these words for a street, which changes the note and nothing else.
    assert without_ids(simulate(SUITE["a garbled address becomes a message"]))[:2] == (
        "message",
        [],
    )


@pytest.mark.slow
def test_a_spoken_scenario_books(run):
    assert run(PLAIN, "--audio")["appointment"]["starts_at"] == "2027-03-02T10:00:00-05:00"


def test_a_scenario_neither_sees_nor_leaves_real_rows(plumbing, run):
    scenario = SUITE["books a leaking sink"]
    real = booking.book(
        plumbing,
        key="real",
        starts_at=scenario.expect.appointment.starts_at,
        now=scenario.now,
        name="A real customer",
        phone="+14165550142",
        address="1 Elm Street",
        job="A drain",
        caller_number="+14165550142",
    )
    report = run(PLAIN)
    assert report["appointment"]["starts_at"] == "2027-03-02T10:00:00-05:00"
    assert report["appointment"]["name"] == "Dana Whitfield"
    with across_tenants():
        assert list(Appointment.objects.all()) == [real]
        assert (Tenant.objects.count(), Call.objects.count(), Message.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize(
    "busy",
    [
        "2027-03-02T10:00:00-05:00",
        "[2027-03-02 10:00]",
        "[{start: 2027-03-02T14:30:00Z, end: 2027-03-02T16:00:00Z}]",
        "[[2027-03-02T10:00, 2027-03-02T11:00]]",
        "[2027-03-02T10:00/2027-03-02T11:00]",
    ],
)
def test_busy_times_however_they_are_written(run, busy):
    assert run(f"{PLAIN}busy: {busy}")["appointment"]["starts_at"] == "2027-03-02T11:00:00-05:00"


def test_a_scenario_pasted_from_a_page_reads_the_same(run):
    pasted = f"```yaml\n{PLAIN}```\n".replace(": ", ":\xa0")
    assert run(pasted)["appointment"] == run(PLAIN)["appointment"]


def test_escapes_that_cannot_be_stored_as_written_do_not_stop_a_call(run):
    as_json_writes_it = r'"My kitchen sink is leaking \ud83d\ude29\u0000 \ud800"'
    script = PLAIN.replace("My kitchen sink is leaking", as_json_writes_it)

    played = run(script + r'known_as: " \0"')

    assert played["passed"] and "leaking 😩" in played["transcript"][1]["text"]


def test_a_failed_expectation_exits_with_one(run):
    with pytest.raises(SystemExit, match="1"):
        run(PLAIN.replace("booked", "declined"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no scenario"),
        ("name: [", "Cannot read"),
        (PLAIN.replace("address:", "adress:"), "answers.adress"),
        (PLAIN.replace("2027-03-01T09:30:00-05:00", "01/03/2027"), "now: "),
        (PLAIN.replace("demo-plumbing", "nobody"), "No tenant is called 'nobody'"),
        ("#" * 300_000, "larger than 256 KB"),
        (PLAIN.replace("2027-03-01T", "9999-12-31T"), "now: .*year"),
        (f"{PLAIN}busy: 9999-12-31T23:30", "busy.0.start: .*year"),
        (f"{PLAIN}busy: 2027-03-02T12:00/2027-03-02T10:00", "does not end after it starts"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(run, text, cause):
    with pytest.raises(CommandError, match=cause):
        run(text)


@pytest.mark.parametrize("channel", ["call", "sms", "whatsapp", "widget"])
def test_one_script_books_on_every_channel(run, channel):
    script = PLAIN.replace("phone: Yes", "phone: 416 555 0142")
    played = run(f"{script}channel: {channel}")
    (visit,) = played["appointments"]
    assert (played["disposition"], played["reason"]) == ("booked", "job")
    assert (visit["ends_at"], visit["technician"]) == (
        "2027-03-02T11:00:00-05:00",
        "Simulated technician",
    )
    assert ("10:00 AM" in str(played["transcript"])) == (channel != "call")


def test_a_handover_by_text_is_a_transfer(plumbing):
    scenario = SUITE["asks for a person"].model_copy(update={"channel": "sms"})
    assert simulate(scenario).disposition == "transferred"


def test_a_scenario_that_raises_fails_and_the_rest_are_played(plumbing):
    sound = SUITE["books a leaking sink"]
    broken = sound.model_copy(update={"booked": [Booking(name="No time given")]})
    first, second = play_all([broken, sound], Conditions())
    assert "needs `starts_at`" in first.failures[0] and not second.failures
