import json
import re
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from calls.models import Call
from tenants.models import Change
from tests.tenants.privacy.lives import (
    IDA,
    ZEB,
    books_by_phone,
    lives_a_full_life,
    rows_like,
)


def run(command, *arguments):
    call_command(command, *arguments, tenant="demo-plumbing", stdout=(out := StringIO()))
    return out.getvalue()


def test_an_export_has_their_words_and_sound_and_nothing_else(plumbing, owner, twilio, tmp_path):
    lives_a_full_life(plumbing, ZEB, owner, twilio)
    books_by_phone(plumbing, IDA)

    response = owner.post(reverse("admin:person"), {"who": ZEB.number, "verb": "export"})

    archive = ZipFile(BytesIO(response.getvalue()))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    data = {name[:-5]: json.loads(text) for name, text in files.items() if name.endswith(".json")}
    assert data["customer-records"][0]["email"] == ZEB.email
    assert data["appointments"][0]["starts_at"].endswith("-05:00")
    assert any(ZEB.secret in turn["heard"] for turn in data["turns-of-their-calls"])
    assert {"texts", "leads", "quotes", "records-of-consent", "campaign-pitches"} <= set(data)
    taught = {each["text"] for each in data["lessons-made-from-their-words"]}
    assert taught == {ZEB.secret, ZEB.name}
    sounds = [call[kind] for call in data["calls"] for kind in ("recording", "voicemail")]
    assert {files[name] for name in sounds if name} == {f"RIFF {ZEB.secret}", f"RIFF {ZEB.name}"}
    # Neither another customer, the owner's mobile, nor the ceiling and the saving against it.
    assert not re.search(rf"{IDA.marks}|\{plumbing.owner_number}|\b(45670|3670)\b", str(files))
    assert not re.search(ZEB.marks, Change.objects.first().what)

    # A reader's questions are logged under a pseudonym, which only an operator may undo.
    assert "questions" not in data
    Call.objects.exclude(recording="").get().recording.delete(save=False)
    run("export_person", ZEB.email, "--output", path := tmp_path / "zeb.zip")
    assert ZEB.secret in ZipFile(path).read("questions.json").decode()
    assert json.loads(ZipFile(path).read("about.json"))["files_no_longer_stored"]
    with pytest.raises(CommandError, match="File exists"):
        run("export_person", ZEB.email, "--output", path)


def test_the_command_erases_only_when_told_to(plumbing, owner):
    books_by_phone(plumbing, ZEB)
    books_by_phone(plumbing, IDA, caller_id="", phone=ZEB.number[2:])
    listed = run("erase_person", "416 555 0187")
    assert "1  Calls" in listed and "Nothing was erased" in listed
    with pytest.raises(CommandError, match="--cancel-appointments"):
        run("erase_person", ZEB.number, "--yes")
    with pytest.raises(CommandError, match="Not among the possible matches"):
        run("erase_person", ZEB.number, "--yes", "--also", "contact:0")
    assert rows_like(ZEB.last)

    [key] = re.findall(r"--also (\S+):", listed)
    run("erase_person", ZEB.number, "--yes", "--cancel-appointments", "--also", key)

    assert rows_like(f"{ZEB.marks}|{IDA.marks}") == {}
    with pytest.raises(CommandError, match="holds nothing"):
        run("erase_person", ZEB.number)
