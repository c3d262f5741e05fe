import json

import pytest
from django.core.management import CommandError, call_command


def write(path, *rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(json.dumps({"text": text, "expect": label}) for text, label in rows))


def test_it_scores_the_sets_that_it_finds_and_lists_their_misses(tmp_path, capsys):
    write(tmp_path / "callers/urgency.jsonl", ("I smell gas", "danger"), ("a tap drips", "danger"))
    write(tmp_path / "reason.jsonl", ("Are you hiring?", "applicant"))
    write(tmp_path / "consent.jsonl", ("Yes please", "yes"), ("Yes", "no"))
    write(tmp_path / "optout.jsonl", ("STOP", True), ("See you at ten", False))
    write(tmp_path / "names.jsonl", ("it's dana reyes", "Dana Reyes"))
    address = {"number": "42", "street": "Maple", "town": "Toronto"}
    write(tmp_path / "addresses.jsonl", ("42 Maple Avenue, Toronto", address))

    call_command("bench", "understanding", str(tmp_path), "--json", "--misses")

    *lines, machine = map(json.loads, capsys.readouterr().out.splitlines())
    sets = {line["set"]: line for line in lines if "rows" in line}
    assert [line["text"] for line in lines if "text" in line] == ["a tap drips", "Yes"]
    assert (sets["urgency"]["danger_heard"], sets["urgency"]["danger_taken_as_routine"]) == (0.5, 1)
    assert sets["reason"]["right"] == sets["names"]["whole"] == sets["addresses"]["whole"] == 1
    assert sets["consent"]["false_yeses"] == sets["optout"]["stopped"] == 1
    assert machine["processor"]


def test_it_says_what_an_empty_folder_lacks(tmp_path):
    with pytest.raises(CommandError, match="holds none of reason, urgency"):
        call_command("bench", "understanding", str(tmp_path))
