import json
import logging
import sys
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from ori.ops.logs import JsonFormatter

PRIVATE = "4165550142"


def logged(name, message, *args, **extra):
    try:
        raise ValueError(f"Key (phone)=({PRIVATE}) already exists")
    except ValueError:
        record = logging.LogRecord(name, logging.ERROR, "x.py", 1, message, args, sys.exc_info())
    vars(record).update(extra)
    return JsonFormatter("web").format(record)


def test_a_line_says_what_failed_and_where():
    call = uuid4()

    line = json.loads(logged("calls.voice", "Call %s, turn %d: %s", str(call), 3, OSError("x")))

    assert line["event"] == f"Call {call}, turn 3: OSError"
    assert (line["role"], line["level"], line["error"]) == ("web", "ERROR", "ValueError")
    assert line["trace"][0].endswith(" logged")


@given(st.text(), st.sampled_from([str, str.encode, OSError, lambda text: [{"body": text}]]))
def test_no_text_handed_to_a_logger_reaches_the_log(text, wrap):
    private = wrap(f"{text} {PRIVATE}")
    lines = [
        logged("outreach.sending.send", "Could not send %r", private),
        logged("celery.app.trace", "Task raised %(exc)s", {"exc": private}),
        logged("outreach.sending.send", "Mistyped %d", private),
        logged("some.library", private),
    ]

    assert not any(PRIVATE in line or "\n" in line for line in lines)


def test_a_request_is_logged_by_its_route_and_not_its_token(client, db, caplog):
    client.get(f"/calendar/{PRIVATE}.ics")

    line = JsonFormatter("web").format(caplog.records[-1])

    assert PRIVATE not in line
    assert (json.loads(line)["route"], json.loads(line)["status"]) == (
        "calendar/<slug:token>.ics",
        404,
    )
