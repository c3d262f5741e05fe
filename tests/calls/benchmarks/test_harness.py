import json
import subprocess
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.benchmarks.harness.booking import Turnstile
from calls.benchmarks.harness.hosted import Script
from calls.benchmarks.harness.people import Person, fictional_number
from calls.benchmarks.harness.scratch import harmless
from calls.simulation.phone import quiet
from calls.speech.codec import mulaw_decode
from ori.language.phones import hear_phone
from tests.stack import ORI


def test_a_scratch_ori_inherits_no_way_to_real_data_or_services():
    real = """DATABASE_URL REDIS_URL ORI_HOME ORI_PUBLIC_URL ORI_PRODUCTION ORI_S3_BUCKET
    ORI_CHAT_URL TWILIO_AUTH_TOKEN EMAIL_HOST"""
    environment = dict.fromkeys([*real.split(), "PATH", "ORI_WHISPER_MODEL"], "set")
    assert set(harmless(environment)) == {"PATH", "ORI_WHISPER_MODEL"}


@given(st.lists(st.floats(0.5, 4), min_size=2, max_size=3))
def test_callers_who_are_ready_together_fall_silent_apart(lengths_s):
    turnstile = Turnstile(gap_s=1.5)
    ends = [length + turnstile.wait_s([length], now=0) for length in lengths_s]
    assert all(abs(a - b) >= 1.5 - 1e-6 for a, b in combinations(ends, 2))


def test_no_two_callers_share_a_line_and_each_gives_a_whole_number_in_two_pieces():
    assert len({fictional_number(number) for number in range(630)}) == 630
    for person in map(Person, range(20)):
        first, rest = person.answer("phone").pieces
        assert hear_phone(first) is None
        assert hear_phone(f"{first} {rest}") == person.phone


def test_the_remote_stand_in_knows_a_line_only_once_it_has_ended():
    script, answer = Script(), Person(0).answer("name")
    script.learn(answer)
    [clip] = answer.clips
    assert script.recognise(mulaw_decode(clip + quiet(0.3))) == "My name is David Miller."
    assert script.recognise(mulaw_decode(clip[: len(clip) // 2] + quiet(0.3))) == ""


@pytest.mark.slow
def test_the_voice_benchmark_times_both_sides_and_leaves_the_operators_home_alone(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "ori.settings")
    monkeypatch.setenv("ORI_HOME", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "postgres://%2Fnowhere/real")
    command = [ORI, "bench", "voice", "--calls", "1", "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    # Whether the baseline books depends on the machine's speed: a caller waits only so long.
    assert result["ori"]["completed"] == 1
    for side in (result["ori"], result["baseline"]):
        assert side["calls"] == 1
        assert 0 < side["p50_ms"] <= side["p95_ms"]
        assert side["stage_p50_ms"]["recognition"] > 0
    assert not (tmp_path / "postgres").exists()
