import io
import json

import pytest
from django.core.management import CommandError, call_command

from referee.verdicts.judgement import SUMMARY

PAPER = """# Crossings

The Aldwick bridge opened in 1975. Who could have foreseen it? Marta Olsen designed the Aldwick
bridge. Copper prices fell sharply in the following spring, and they have never recovered since.
"""


@pytest.fixture
def referee(library, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        out = io.StringIO()
        where = ["--tenant", library.tenant.slug, "--collection", "library"]
        call_command("referee", *map(str, arguments), *where, stdout=out)
        return out.getvalue()

    return run


def test_each_typed_line_gets_a_line_of_json(referee):
    typed = "The Aldwick bridge opened in 1932.\r\n\r\nCopper prices fell.\r\n"
    first, blank, last = map(json.loads, referee("--claims", "--json", typed=typed).splitlines())
    assert first["claim"] == "The Aldwick bridge opened in 1932."
    assert (first["verdict"], first["contested"]) == ("supported", False)
    assert first["evidence"][0]["document"] == "bridge"
    assert blank["verdict"] == last["verdict"] == "not_addressed"


def test_a_paper_is_split_and_judged(referee, tmp_path):
    (paper := tmp_path / "paper.md").write_text(PAPER)
    lines = [json.loads(line) for line in referee(paper, "--json").splitlines()]
    assert [each["verdict"] for each in lines[:3]] == ["contradicted", "supported", "not_addressed"]


def test_a_person_sees_the_quote_and_how_often_verdicts_are_wrong(referee):
    shown = referee("--claims", typed="The Aldwick bridge opened in 1975.\n")
    assert "contradicts: “The Aldwick bridge was opened in 1932.”" in shown
    assert SUMMARY in shown


def test_a_paper_that_cannot_be_used_is_refused(referee, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        referee(tmp_path / "missing.pdf")
    (empty := tmp_path / "empty.md").touch()
    with pytest.raises(CommandError, match="empty"):
        referee(empty)
    with pytest.raises(CommandError, match="not allowed"):
        referee(empty, "--claims")
