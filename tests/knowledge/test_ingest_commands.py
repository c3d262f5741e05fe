import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.knowledge.corpus import DRAINS, HEATERS

WHERE = ["--tenant", "demo-plumbing", "--collection", "Home Care"]


def test_ingest_then_search_gives_a_json_line_for_each_line(
    plumbing, tmp_path, monkeypatch, capsys
):
    (tmp_path / "care.md").write_text(f"# Care\n## Heaters\n{HEATERS}\n## Drains\n{DRAINS}")
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.7")
    call_command("ingest", str(tmp_path), *WHERE)
    said = capsys.readouterr()
    assert "1 added, 1 failed" in said.out
    assert "torn.pdf: it is corrupt" in said.err

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"clogged toilet\r\n\n\xff\n")))
    call_command("search", *WHERE, "--json")
    first, *others = [json.loads(line)["results"] for line in capsys.readouterr().out.splitlines()]
    assert (first[0]["document"], first[0]["section"], first[0]["text"]) == (
        "care.md",
        "Drains",
        DRAINS,
    )
    assert first[0]["score"] > first[1]["score"]
    assert others == [[], []]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", *WHERE], "no collection called 'Home Care'"),
        (["search", "--tenant", "nobody", "--collection", "x"], "There are: demo-plumbing"),
        (["ingest", "missing.md", *WHERE], "no file or folder called 'missing.md'"),
        (["ingest", __file__, *WHERE], "Nothing could be read"),
    ],
)
def test_a_mistake_is_named(plumbing, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command(*arguments)
