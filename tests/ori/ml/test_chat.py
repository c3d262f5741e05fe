import logging
import time
from contextlib import ExitStack
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from ori.ml.chat import ChatClient, CutShort, Endpoint
from ori.ml.chat.attempt import without_thoughts
from ori.ml.chat.outages import FIRST_REST_S, LONGEST_REST_S, Outages
from ori.ml.chat.prompt import dialect_of
from tests.standins.chat import ChatServer, Drip, Drop, Error, Hang, Raw, Says, Thinking

HELLO = [{"role": "user", "content": "Hello?"}]
PRICES = {"input_price": Decimal(1), "output_price": Decimal(5)}
KEY = "sk-very-secret"
PATIENT = 30
HASTY = 0.5


class Reading(BaseModel):
    intent: str
    name: str | None = None


class Purse:
    def __init__(self, *, is_empty=False):
        self.is_empty = is_empty
        self.reserved, self.settled = [], []

    def __call__(self, amount):
        self.reserved.append(amount)
        return None if self.is_empty else self

    def settle(self, actual):
        self.settled.append(actual)


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *script, **options: stack.enter_context(ChatServer(*script, **options))


@pytest.fixture(scope="module", autouse=True)
def warm_sdk():
    """The SDK's first request imports much of it, which must not eat a short deadline."""
    with ChatServer() as server:
        client(server).text(HELLO, deadline_s=PATIENT)


def client(*servers, budget=None, outages=None, **fields):
    endpoints = [Endpoint(server.url, "small", **fields) for server in servers]
    return ChatClient(endpoints, budget, outages or Outages())


def test_a_request_is_bounded_and_offers_no_tools(serve):
    server = serve("Good morning. ", key=KEY)
    assert client(server, key=KEY).text(HELLO, deadline_s=PATIENT, max_tokens=50) == "Good morning."
    assert server.requests[0].body == {
        "model": "small",
        "messages": HELLO,
        "max_tokens": 50,
        "temperature": 0,
        "stream": True,
        "stream_options": {"include_usage": True},
    }


@pytest.mark.parametrize(
    "reply",
    [
        '{"intent": "book"}',
        '```json\n{"intent": "book"}\n```\n',
        'Here it is:\n\n```json\n{"intent": "book"}\n```\n\nThey gave no name.',
    ],
)
def test_structured_output_is_asked_for_strictly_and_parsed(serve, reply):
    server = serve(reply)
    assert client(server).structured(HELLO, Reading, deadline_s=PATIENT) == Reading(intent="book")
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["intent", "name"]
    assert schema["additionalProperties"] is False


@pytest.mark.parametrize("reply", ["Sure!", '{"intent": ', '{"intent": 4}', "[]", "{}"])
def test_output_that_misses_the_schema_goes_to_the_standby(serve, reply):
    chat = client(serve(reply), serve({"intent": "book"}))
    assert chat.structured(HELLO, Reading, deadline_s=PATIENT) == Reading(intent="book")


@pytest.mark.parametrize(
    "fault",
    [
        *(Error(status) for status in (400, 401, 404, 429, 500, 503)),
        Raw(b"data: {not json\n\n"),
        Raw(b'data: {"choices": 7}\n\n'),
        Raw(b'data: {"error": {"message": "overloaded"}}\n\n'),
        Raw(b"<html>Sign in</html>", "text/html"),
        Drip(b"x" * 100_000, pause=0),
        Says(" "),
        Says("It will cost", finish=None),
        Says("It will cost " * 100, finish="length"),
        Says("It will cost", finish="tool_calls"),
        Says("word " * 1000),
    ],
    ids=lambda fault: repr(fault)[:50],
)
def test_the_standby_takes_over_and_the_key_stays_out_of_the_log(serve, caplog, fault):
    caplog.set_level(logging.DEBUG)
    primary = serve(fault)
    assert client(primary, serve("Hello."), key=KEY).text(HELLO, deadline_s=PATIENT) == "Hello."
    assert len(primary.requests) == 1
    assert "Chat model small" in caplog.text
    assert KEY not in caplog.text


@pytest.mark.parametrize("key", [f"{KEY}\n", f"{KEY}\nsk-old", f"{KEY}…"])
def test_a_key_that_cannot_be_sent_is_not_logged(serve, caplog, key):
    caplog.set_level(logging.DEBUG)
    chat = client(serve(key=KEY + "2"), key=key)
    assert chat.text(HELLO, deadline_s=PATIENT) is None
    assert KEY not in caplog.text + repr(chat)


@pytest.mark.parametrize("fault", [Hang(), Drip(), Drip(b"d"), Says("on " * 900, pause=0.05)])
def test_the_deadline_ends_a_reply_that_would_not(serve, caplog, fault):
    assert client(serve(fault)).text(HELLO, deadline_s=HASTY) is None
    assert "did not answer in time" in caplog.text


def test_a_silent_primary_leaves_time_for_the_standby_and_after_two_misses_is_left_alone(serve):
    primary, clock = serve(Hang(), Hang(), "Primary."), Clock()
    chat = client(primary, serve("Standby."), outages=Outages(clock))
    assert [chat.text(HELLO, deadline_s=3) for _ in range(3)] == ["Standby."] * 3
    assert len(primary.requests) == 2
    clock.now = FIRST_REST_S
    assert chat.text(HELLO, deadline_s=3) == "Primary."


def test_one_late_reply_now_and_then_never_rests_a_model(serve):
    chat = client(serve(Hang(), "One.", Hang(), "Two."), outages=Outages(Clock()))
    assert [chat.text(HELLO, deadline_s=1) for _ in range(4)] == [None, "One.", None, "Two."]


def test_a_missed_deadline_spares_a_longer_one_but_an_error_does_not(serve):
    server = serve(Hang(), Hang(), "Slowly.", Error(500), "Unasked.")
    chat = client(server, outages=Outages(Clock()))
    deadlines = [1, 1, 1, PATIENT, PATIENT, 2 * PATIENT]
    replies = [chat.text(HELLO, deadline_s=each) for each in deadlines]
    assert replies == [None, None, None, "Slowly.", None, None]
    assert len(server.requests) == 4


@pytest.mark.slow
@pytest.mark.parametrize("delay", ["connecting", "negotiating"])
def test_a_models_time_to_begin_starts_when_it_has_the_request(serve, delay):
    """Each wait is a third of the deadline, so together they are over the primary's half."""

    def distant(url):
        time.sleep(3 * (delay == "connecting"))
        return "127.0.0.1"

    unsupported = ("max_tokens", "temperature") * (delay == "negotiating")
    primary = serve(Says("Primary.", pause=3), unsupported=unsupported, round_trip=1.5)
    chat = client(primary, serve("Standby."), guard=distant)
    assert chat.text(HELLO, deadline_s=9) == "Primary."


def test_a_first_request_that_is_late_still_teaches_the_dialect(serve):
    server = serve("Hello.", unsupported=["max_tokens", "temperature"], round_trip=HASTY)
    chat = client(server)
    assert chat.text(HELLO, deadline_s=HASTY) is None
    give_up_at = time.monotonic() + PATIENT
    while not dialect_of(chat.endpoints[0]).is_proven and time.monotonic() < give_up_at:
        time.sleep(0.1)

    assert chat.text(HELLO, deadline_s=PATIENT) == "Hello."
    assert len(server.requests) == 4


def test_a_later_turn_pays_for_no_new_handshake(serve):
    server = serve("Hello.", unsupported=["temperature"])
    assert [client(server).text(HELLO, deadline_s=PATIENT) for _ in range(3)] == ["Hello."] * 3
    assert server.connections == 1


def test_a_dropped_connection_is_tried_once_more_before_the_model_is_rested(serve):
    server = serve("One.", Drop(), "Two.", Drop(), Drop(), "Unasked.")
    chat = client(server, outages=Outages(Clock()))
    assert [chat.text(HELLO, deadline_s=PATIENT) for _ in range(4)] == ["One.", "Two.", None, None]
    assert len(server.requests) == 5


def test_rests_double_up_to_a_limit_and_start_again_after_a_success():
    clock, endpoint = Clock(), Endpoint("http://127.0.0.1/v1", "small")
    outages = Outages(clock)

    def rest():
        began = clock.now
        outages.record(endpoint)
        outages.record(endpoint)
        while outages.is_resting(endpoint, PATIENT):
            clock.now += 1
        return clock.now - began

    assert [rest() for _ in range(6)] == [15, 30, 60, 120, LONGEST_REST_S, LONGEST_REST_S]
    outages.clear(endpoint)
    assert rest() == FIRST_REST_S


@pytest.mark.parametrize("fault", [Error(400), "not json"])
def test_one_bad_request_or_reply_does_not_rest_the_endpoint(serve, fault):
    chat = client(serve(fault, {"intent": "book"}))
    assert chat.structured(HELLO, Reading, deadline_s=PATIENT) is None
    assert chat.structured(HELLO, Reading, deadline_s=PATIENT) == Reading(intent="book")


def test_one_wrong_key_does_not_rest_the_endpoint_for_others(serve):
    server, outages = serve("Hello.", key=KEY), Outages()
    assert client(server, outages=outages, key="wrong").text(HELLO, deadline_s=PATIENT) is None
    assert client(server, outages=outages, key=KEY).text(HELLO, deadline_s=PATIENT) == "Hello."


def test_nothing_from_the_environment_reaches_the_endpoint(serve, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Key: {KEY}")
    server = serve("Hello.")
    assert client(server).text(HELLO, deadline_s=PATIENT) == "Hello."
    assert KEY not in repr(server.requests)


def test_a_redirect_is_not_followed(serve):
    elsewhere = serve()
    server = serve(Error(307, {"Location": f"{elsewhere.url}/chat/completions"}))
    assert client(server).text(HELLO, deadline_s=PATIENT) is None
    assert elsewhere.requests == []


def test_refused_parameters_are_respelled_or_dropped_and_remembered(serve):
    unsupported = ("max_tokens", "temperature", "stream_options", "response_format")
    server = serve({"intent": "book"}, unsupported=unsupported)
    for _ in range(2):
        assert client(server).structured(HELLO, Reading, deadline_s=PATIENT).intent == "book"
    assert len(server.requests) == len(unsupported) + 2
    body = server.requests[-1].body
    assert body["max_completion_tokens"] == 300
    assert '"intent"' in body["messages"][0]["content"]


def test_a_reasoning_model_gets_room_to_think_and_its_thoughts_are_dropped(serve):
    server = serve("<reasoning>It costs $90.</reasoning><reasoning>Hm.</reasoning>\nHello.")
    chat = client(server, reasoning_effort="low")
    assert list(chat.stream(HELLO, deadline_s=PATIENT, max_tokens=10)) == ["Hello."]
    assert server.requests[0].body["reasoning_effort"] == "low"
    assert server.requests[0].body["max_tokens"] > 1000


NO_ZERO_BUDGET = "The model does not support setting thinking_budget to 0."
THINKERS = {
    "none": Thinking({None: 5000, "none": 0, "low": 300}),
    "minimal": Thinking({None: 5000, "minimal": 10, "low": 300}, fails_when_spent=True),
    "low": Thinking({None: 5000, "low": 300}, refusal=NO_ZERO_BUDGET),
    None: Thinking({None: 700}),
}


@pytest.mark.parametrize("least", THINKERS)
@pytest.mark.parametrize("chosen", ["", "none"])
def test_a_reasoning_model_is_found_out_and_asked_for_the_least_effort_it_takes(
    serve, least, chosen
):
    server, purse = serve("Good morning.", thinking=THINKERS[least]), Purse()
    chat = client(server, budget=purse, reasoning_effort=chosen, **PRICES)
    assert chat.text(HELLO, deadline_s=PATIENT, max_tokens=20) == "Good morning."
    asked = len(server.requests)

    assert list(chat.stream(HELLO, deadline_s=PATIENT, max_tokens=20)) == ["Good", " morning."]
    assert [each.body.get("reasoning_effort") for each in server.requests[asked:]] == [least]
    assert all(paid <= held for paid, held in zip(purse.settled, purse.reserved, strict=True))


def test_thought_that_leaves_room_for_half_a_reply_is_found_out_too(serve):
    reply = "Certainly, whereabouts exactly is the property situated?"
    server = serve(reply, thinking=Thinking({None: 15, "none": 0}))
    assert client(server).text(HELLO, deadline_s=PATIENT, max_tokens=20) == reply


def test_a_model_that_only_rambles_is_not_taken_for_a_thinker(serve):
    server = serve(Says("word " * 20, finish="length", usage=(40, 20)))
    for _ in range(2):
        assert client(server).text(HELLO, deadline_s=PATIENT, max_tokens=20) is None
    assert [each.body["max_tokens"] for each in server.requests] == [20, 20]


@pytest.mark.parametrize("brief", [[], [{"role": "system", "content": "Read this."}]])
def test_a_server_that_ignores_the_schema_finds_it_in_its_one_system_message(serve, brief):
    def claude(body):
        return {"intent": "book"} if '"intent"' in body["messages"][0]["content"] else "A booking."

    server = serve(claude, ignored=["response_format"])
    reading = client(server).structured([*brief, *HELLO], Reading, deadline_s=PATIENT)
    assert reading == Reading(intent="book")
    assert [each["role"] for each in server.requests[0].body["messages"]] == ["system", "user"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab <>/\n")), st.text("ab <>\n"), st.sampled_from(["think", "reasoning"]))
def test_no_thought_shows_wherever_the_stream_is_split(thoughts, ending, tag):
    text = "".join(f"<{tag}>{thought}</{tag}>\n" for thought in thoughts) + "Yes" + ending
    shown = [without_thoughts(text[:end]) for end in range(len(text) + 1)]
    assert all(later.startswith(earlier) for earlier, later in pairwise(shown))
    assert shown[-1] == "Yes" + ending


def test_a_stream_changes_to_the_standby_only_before_it_has_begun(serve):
    chat = client(serve(Error(500)), serve("One moment."))
    assert list(chat.stream(HELLO, deadline_s=PATIENT)) == ["One", " moment."]
    assert list(client(serve(Error(500))).stream(HELLO, deadline_s=PATIENT)) == []
    standby = serve()
    with pytest.raises(CutShort):
        list(client(serve(Says("We do", finish=None)), standby).stream(HELLO, deadline_s=PATIENT))
    assert standby.requests == []


def test_spend_is_reserved_first_and_settled_at_the_reported_usage(serve):
    purse = Purse()
    server = serve(lambda body: Says(f"{len(purse.reserved)} reserved", usage=(40, 10)))
    assert client(server, budget=purse, **PRICES).text(HELLO, deadline_s=PATIENT) == "1 reserved"
    assert purse.settled == [Decimal("0.000090")]
    assert purse.reserved[0] > Decimal("0.0015")


@pytest.mark.parametrize("step", [Hang(), Says("Hi.", usage=None), Says("Hi.", usage=(9, -99))])
def test_an_unknown_cost_keeps_the_whole_reservation(serve, step):
    purse = Purse()
    client(serve(step), budget=purse, **PRICES).text(HELLO, deadline_s=HASTY)
    assert purse.settled == purse.reserved != []


def test_a_refused_or_unsent_request_costs_nothing(serve):
    with ChatServer() as stopped:
        pass
    purse = Purse()
    chat = client(serve(Error(429)), stopped, budget=purse, **PRICES)
    assert chat.text(HELLO, deadline_s=PATIENT) is None
    assert purse.settled == [0, 0]


def test_an_abandoned_stream_is_settled(serve):
    purse = Purse()
    chat = client(serve(Says("a b c", pause=0.1)), budget=purse, **PRICES)
    pieces = chat.stream(HELLO, deadline_s=PATIENT)
    next(pieces)
    pieces.close()
    assert len(purse.settled) == 1


def test_a_spent_budget_leaves_only_free_models(serve):
    paid, free = serve("Paid."), serve("Free.")
    endpoints = [Endpoint(paid.url, "big", **PRICES), Endpoint(free.url, "small")]
    chat = ChatClient(endpoints, Purse(is_empty=True), Outages())
    assert chat.text(HELLO, deadline_s=PATIENT) == "Free."
    assert paid.requests == []
