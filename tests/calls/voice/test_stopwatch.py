from hypothesis import given
from hypothesis import strategies as st

from calls.voice.stopwatch import Stopwatch

moments = st.floats(0, 100)


def timed(silent_from, recognising, told, replied, audible):
    stopwatch = Stopwatch(silent_from, recognising, iter([told, replied, audible]).__next__)
    stopwatch.replied()
    return stopwatch.stop()


def test_silence_spent_recognising_is_not_also_counted_as_waiting():
    assert timed(10, (10.1, 10.22), 10.25, 10.28, 10.33) == {
        "latency_ms": 330,
        "stage_ms": {"waiting": 130, "recognition": 120, "dialogue": 30, "speech": 50},
    }


def test_keys_are_not_charged_with_an_earlier_turns_recognition():
    assert timed(10, (4, 4.2), 13, 13, 13)["stage_ms"]["recognition"] == 0


@given(st.lists(moments, min_size=4, max_size=4).map(sorted), st.tuples(moments, moments))
def test_the_stages_are_never_negative_and_add_up_to_the_whole_pause(times, recognising):
    silent_from, *later = times
    result = timed(silent_from, recognising, *later)
    assert min(result["stage_ms"].values()) >= 0
    assert sum(result["stage_ms"].values()) == result["latency_ms"]
    assert abs(result["latency_ms"] - 1000 * (later[-1] - silent_from)) <= 2
