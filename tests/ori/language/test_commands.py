import io
import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        call_command(*arguments)
        lines = capsys.readouterr().out.splitlines()
        return list(map(json.loads, lines)) if "--json" in arguments else lines

    return run


@pytest.mark.parametrize(
    ("arguments", "stdin", "values"),
    [
        (["consent"], b"\xef\xbb\xbfyes\r\n\nno\n\xff", ["yes", None, "no", None]),
        (["phone", "--region", "in"], b"98765 43210\n98765\n", ["+919876543210", None]),
        (["urgency"], b"I smell gas\n\nyou're on fire, great job\n", ["danger", "routine", None]),
        (["reason"], b"Are you hiring?\nhello\n", ["applicant", None]),
        (["name"], b"it's Dana Reyes\n\n", ["Dana Reyes", None]),
        (
            ["address"],
            b"42 Maple Avenue, Toronto\n\n",
            [{"number": "42", "street": "Maple Avenue", "unit": "", "town": "Toronto"}, None],
        ),
        (
            ["when", "--now", "2027-03-01T23:30:00-05:00"],
            b"tomorrow\nat 3\nnot Friday\n",
            [{"date": "2027-03-02", "time": None}, {"date": None, "time": "15:00"}, None],
        ),
    ],
)
def test_hear_answers_every_line(run, arguments, stdin, values):
    assert [row["value"] for row in run("hear", *arguments, "--json", stdin=stdin)] == values


def test_hear_for_people(run):
    lines = run("hear", "when", "--now", "2027-03-01", stdin=b"Friday after 3\nhello\n")
    assert lines == ["2027-03-05  earliest=15:00", "unsure"]


@pytest.mark.parametrize("option", ["--now", "--region"])
def test_hear_names_a_bad_option(run, option):
    with pytest.raises(CommandError, match="'soon' is not"):
        run("hear", "when", option, "soon")


def test_gate(run):
    stdin = b'{"text": "ninety dollars", "allow": ["$90"]}\n{"text": "$90"}\n'
    assert run("gate", "--json", stdin=stdin) == [
        {"ok": True, "rule": None},
        {"ok": False, "rule": "price"},
    ]


def test_gate_refuses_a_bad_line_and_carries_on(run, capsys):
    with pytest.raises(CommandError, match="line 1: allow"):
        run("gate", stdin=b'{"text": "hi", "allow": "$90"}\n{"text": "hi"}\n')
    assert capsys.readouterr().out.splitlines() == ["refused: bad_input", "ok"]


def test_bench_language(run, tmp_path):
    with pytest.raises(CommandError, match=r"consent\.jsonl"):
        run("bench", "language", str(tmp_path))
    (tmp_path / "consent.jsonl").write_text('{"text": "yep", "expect": "no"}\n')
    (tmp_path / "when.jsonl").write_text('{"text": "at 3", "expect": {"time": "15:00"}}\n')
    consent, _, when, _ = run("bench", "language", str(tmp_path), "--json")
    assert (consent["no_taken_as_yes"], when["right"]) == (1, 1)


def test_hear_rate(run):
    stdin = "सवा लाख\n2200 per ton\n40 se 45 hazaar\nbees ton\n".encode()
    values = [row["value"] for row in run("hear", "rate", "--json", stdin=stdin)]
    assert values == [125_000, 2200, None, None]
    assert run("hear", "rate", stdin=stdin) == ["125000", "2200  per=ton", "doubt=range", "unsure"]


def test_hear_terms(run):
    def values(asking, said):
        rows = run("hear", "terms", "--asking", asking, "--json", stdin=said.encode())
        return [row["value"] for row in rows]

    tolls = "toll aapko nahi dena\nटोल साथ में नहीं है\npata nahi\n\n"
    assert values("tolls", tolls) == ["included", "extra", None, None]
    assert values("gst", "GST nahi lagega\n") == ["included"]
    assert values("advance", "50 percent nahi 80\nbina advance nahi chalega\n") == [80, None]
    assert run("hear", "terms", "--asking", "advance", stdin=b"nahi chahiye\n") == ["0"]
    with pytest.raises(CommandError, match="--asking"):
        run("hear", "terms")


def test_hear_optout(run):
    stdin = b"STOP\nsee you at ten\n"
    assert [row["value"] for row in run("hear", "optout", "--json", stdin=stdin)] == [True, False]
    assert run("hear", "optout", stdin=stdin) == ["yes", "no"]


def test_bench_rates(run, tmp_path):
    (tmp_path / "rate.jsonl").write_text(
        '{"text": "45k", "expect": 45000}\n{"text": "hello", "expect": 1}\n'
    )
    (tmp_path / "no_rate.jsonl").write_text('{"text": "45k", "expect": null}\n')
    rate, no_rate = run("bench", "rates", str(tmp_path), "--json")
    assert (rate["right"], rate["unsure"], rate["wrong"], no_rate["wrong"]) == (0.5, 1, 0, 1)


def test_a_line_that_is_too_long_is_refused_and_the_next_is_read(run):
    stdin = b"yes " * 100_000 + b"\nyes\n"
    refused, heard = run("hear", "consent", "--json", stdin=stdin)
    assert refused == {"value": None, "error": "it is too long: the limit is 100 KB"}
    assert heard == {"value": "yes"}
    with pytest.raises(CommandError, match="line 1: it is too long"):
        run("gate", stdin=stdin)
