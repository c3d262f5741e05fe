"""One made-up caller's attempt to book, timed from their end of the line."""

import itertools
import threading
import time
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from psycopg.rows import DictRow

from calls.benchmarks.harness.people import Answer, Person
from calls.benchmarks.harness.scratch import Scratch
from calls.simulation.phone import FRAME, REACTION_S, Phone, quiet
from calls.speech.codec import PHONE_RATE

USUAL_QUESTIONS = ["job", "name", "address", "phone", "time", "confirm", "spelling"]
MOST_TURNS = 14
# With no reply by now, the caller tries again. Ori's own "Are you still there?" comes later.
UNANSWERED_S = 5


@dataclass
class Outcome:
    booked: bool = False
    latencies_ms: list[float] = field(default_factory=list)
    fields_right: list[bool] = field(default_factory=list)
    cut_offs: int = 0
    cut_off_in_pause: list[bool] = field(default_factory=list)
    unanswered: int = 0
    frames: int = 0
    late_frames: int = 0
    turns: list[DictRow] = field(default_factory=list)


class Turnstile:
    """Keeps callers from falling silent together, so that each reply is timed as if alone."""

    STEP_S, LONGEST_WAIT_S = 0.05, 5

    def __init__(self, gap_s: float) -> None:
        self._gap_s = gap_s
        self._silences: list[float] = []
        self._lock = threading.Lock()

    def wait_s(self, ends_s: Sequence[float], now: float) -> float:
        """How long to hold an answer whose pieces end this long after it begins."""
        with self._lock:
            self._silences = [at for at in self._silences if at > now - self._gap_s]
            for wait_s in itertools.count(0, self.STEP_S):
                ends = [now + wait_s + each for each in ends_s]
                clashes = any(abs(a - b) < self._gap_s for a in ends for b in self._silences)
                if not clashes or wait_s >= self.LONGEST_WAIT_S:
                    break
            self._silences += ends
            return wait_s


@contextmanager
def callers(at_once: int) -> Iterator[ThreadPoolExecutor]:
    """A thread for each caller. If the run is interrupted, those who have not rung never do."""
    pool = ThreadPoolExecutor(at_once, "caller")
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def rehearse(person: Person) -> list[Answer]:
    """Render a caller's lines beforehand, so that doing so takes no CPU from their call."""
    answers = [person.answer(asking, again) for asking in USUAL_QUESTIONS for again in (0, 1)]
    return [answer for answer in answers if answer.clips]


def book(person: Person, phone: Phone, ori: Scratch, turnstile: Turnstile | None = None) -> Outcome:
    """Answer whatever is asked, agree to whatever is read back, and hang up once booked."""
    outcome, asked = Outcome(), Counter[str]()
    with phone, suppress(TimeoutError):
        phone.wait(lambda: phone.arrivals or phone.ended, 30)
        for _ in range(MOST_TURNS):
            if _call(ori, phone)["disposition"] == "booked" or not _hear_out(phone):
                break
            said = [(turn["asking"], turn["said"]) for turn in _turns(ori, phone) if turn["said"]]
            asking, question = said[-1] if said else ("job", "")
            _take_turn(phone, person.answer(asking, asked[asking], question), outcome, turnstile)
            asked[asking] += 1
        # The last turn's stage times are stored as its audio leaves.
        time.sleep(REACTION_S)
    call = _call(ori, phone)
    outcome.booked = call["disposition"] == "booked"
    outcome.fields_right = person.fields_right(call["result"])
    outcome.turns = _turns(ori, phone)
    outcome.late_frames = phone.late_frames
    outcome.frames = len(phone.audio) // FRAME + phone.late_frames
    return outcome


def _take_turn(phone: Phone, answer: Answer, outcome: Outcome, turnstile: Turnstile | None) -> None:
    if turnstile:
        spoken_s = itertools.accumulate(len(clip) / PHONE_RATE for clip in answer.clips)
        ends_s = [at + pauses * answer.pause_s for pauses, at in enumerate(spoken_s)]
        time.sleep(turnstile.wait_s(ends_s, time.monotonic()))
    earlier = len(phone.arrivals)
    phone.say(quiet(answer.pause_s).join(answer.clips))
    first = bisect(phone.arrivals, phone.spoke_until)
    outcome.cut_offs += first > earlier
    if len(answer.pieces) > 1:
        outcome.cut_off_in_pause.append(first > earlier)
    if phone.is_playing and first > earlier:
        return  # That is a reply to half of what was said, and would be timed at nothing.
    try:
        phone.wait(lambda: len(phone.arrivals) > first or phone.ended, UNANSWERED_S)
        outcome.latencies_ms.append(1000 * (phone.arrivals[first] - phone.spoke_until))
    except (TimeoutError, IndexError):
        outcome.unanswered += 1


def _hear_out(phone: Phone) -> bool:
    played = -1
    while played != len(phone.audio):
        phone.wait(lambda: not phone.is_playing)
        played = len(phone.audio)
        time.sleep(REACTION_S)
    return not phone.ended


def _call(ori: Scratch, phone: Phone) -> DictRow:
    rows = ori.rows("SELECT disposition, result FROM calls_call WHERE carrier_sid = %s", phone.sid)
    return rows[0] if rows else {"disposition": "", "result": {}}


def _turns(ori: Scratch, phone: Phone) -> list[DictRow]:
    return ori.rows(
        "SELECT heard, said, asking, stage_ms FROM calls_turn "
        "WHERE call_id = (SELECT id FROM calls_call WHERE carrier_sid = %s) ORDER BY id",
        phone.sid,
    )
