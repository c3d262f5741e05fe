import os
import zipfile
from pathlib import Path

import pytest

from tests.stack import Stack
from tests.standins.s3 import s3

pytestmark = pytest.mark.slow

FILL = """
from django.core.files.base import ContentFile
tenant = Tenant.objects.get(slug="demo-plumbing")
TwilioAccount.objects.create(tenant=tenant, account_sid="AC1", auth_token="a token")
call = Call.objects.create(tenant=tenant, channel="phone", caller_number="+14165550199")
call.recording.save("call.wav", ContentFile(b"audio"))
Call.objects.filter(pk=call.pk).update(ended_at=call.started_at)
"""
HOLDS = "SELECT count(*) FROM tenants_sendinghold"
READ = """
from django.apps import apps
from django.core import serializers
from hashlib import sha256
result = {
    model.__name__: sha256(
        serializers.serialize("json", model._base_manager.order_by("pk")).encode()
    ).hexdigest()
    for model in apps.get_models()
    if model is not SendingHold
}
result["token"] = TwilioAccount.objects.get().auth_token
result["audio"] = Call.objects.get(caller_number="+14165550199").recording.read().decode()
"""


@pytest.fixture(scope="module")
def original():
    stack = Stack()
    try:
        stack.run("demo")
        stack.evaluate(FILL)
        stack.run("backup", "ori.zip")
        yield stack
    finally:
        stack.close()


@pytest.mark.smoke
def test_everything_comes_back_on_another_machine_with_other_storage(original, new_stack):
    before = original.evaluate(READ)
    with s3() as bucket:
        elsewhere = new_stack(**bucket)
        elsewhere.run("restore", original.folder / "ori.zip")

        assert elsewhere.evaluate(READ) == before
        assert elsewhere.rows(HOLDS) == elsewhere.rows("SELECT count(*) FROM tenants_tenant")
        assert not (elsewhere.home / "media").exists()
        elsewhere.run("backup", "from-s3.zip")

    original.rows("UPDATE tenants_tenant SET name = 'Changed since'")
    original.run("restore", elsewhere.folder / "from-s3.zip", "--replace")

    assert original.evaluate(READ) == before
    assert (before["token"], before["audio"]) == ("a token", "audio")
    assert (original.folder / "ori.zip").stat().st_mode & 0o077 == 0


def test_a_refused_or_failed_restore_loses_nothing(original):
    whole = (original.folder / "ori.zip").read_bytes()
    (original.folder / "cut.zip").write_bytes(whole[: len(whole) // 2])
    with (
        zipfile.ZipFile(original.folder / "ori.zip") as good,
        zipfile.ZipFile(original.folder / "short-dump.zip", "w") as bad,
    ):
        bad.writestr("ori-backup.json", good.read("ori-backup.json"))
        bad.writestr("database.dump", good.read("database.dump")[:-50_000])
    before = original.evaluate(READ)

    for arguments, cause in [
        (["restore", "ori.zip"], "--replace"),
        (["restore", "cut.zip", "--replace"], "not a whole Ori backup"),
        (["restore", "short-dump.zip", "--replace"], "pg_restore failed"),
        (["backup", "ori.zip"], "already exists"),
    ]:
        assert cause in original.run(*arguments, check=False).stderr

    assert original.evaluate(READ) == before


def test_a_backup_is_refused_under_a_key_that_cannot_read_its_credentials(original, new_stack):
    elsewhere = new_stack(ORI_SECRET_KEY="another key")

    refused = elsewhere.run("restore", original.folder / "ori.zip", check=False)

    assert "ORI_OLD_SECRET_KEYS" in refused.stderr


BEFORE = """
from outreach.notices.roles import Role, notify
from django.core.files.base import ContentFile
tenant = Tenant.objects.create(name="Lakeshore", slug="lakeshore", owner_number="+14165550101")
TwilioAccount.objects.create(tenant=tenant, account_sid="AC1", auth_token="a token")
call = Call.objects.create(tenant=tenant, channel="phone", caller_number="+14165550187")
call.recording.save("call.wav", ContentFile(b"audio"))
Call.objects.update(ended_at=call.started_at)
notify(tenant, Role.CALLER, key="waiting", body="Hello", caller_number="+14165550163")
"""
SINCE = """
from django.utils import timezone
from outreach.compliance.consent import opt_out
opt_out(Tenant.objects.get(), "+14165550151", reason="STOP", now=timezone.now())
"""
STANDING = """
from ori.ops.backups import _stored_files
result = {
    "calls": Call.objects.count(),
    "files": len(list(_stored_files())),
    "opt-outs": [each.number for each in Suppression.objects.all()],
    "texts": [each.status for each in Message.objects.all()],
    "held": SendingHold.objects.exists(),
}
"""
CAUGHT_UP = {"calls": 0, "files": 0, "opt-outs": ["+14165550151"], "texts": ["uncertain"]}


def live_on_after_a_backup(stack):
    stack.evaluate(BEFORE)
    stack.run("backup", "ori.zip")
    stack.run("erase_person", "+14165550187", "--tenant", "lakeshore", "--yes")
    stack.evaluate(SINCE)
    return stack.folder / "ori.zip"


def test_a_restore_in_place_forgets_nobody_and_one_without_the_disk_holds_sending(new_stack):
    stack, elsewhere = new_stack(), new_stack()
    backup = live_on_after_a_backup(stack)

    assert "on hold" not in stack.run("restore", backup, "--replace").stderr
    assert stack.evaluate(STANDING) == CAUGHT_UP | {"held": False}

    for again in ([], ["--replace"]):
        assert "on hold for: lakeshore" in elsewhere.run("restore", backup, *again).stderr
        found = elsewhere.evaluate(STANDING)
        assert (found["held"], found["texts"]) == (True, ["uncertain"])
        assert elsewhere.run("resume_sending").stdout == "Resumed: lakeshore.\n"


def test_the_bucket_remembers_for_a_machine_that_was_lost(new_stack):
    with s3() as bucket:
        lost, new = new_stack(**bucket), new_stack(**bucket)
        backup = live_on_after_a_backup(lost)
        lost.evaluate("from tenants.restoring.recovery import sweep; sweep()")
        lost.stop()

        new.run("restore", backup)

        assert new.evaluate(STANDING) == CAUGHT_UP | {"held": True}


def test_nothing_is_migrated_without_a_backup_and_few_are_kept(new_stack):
    stack, applied = new_stack(), "SELECT count(*) FROM django_migrations"
    folder = stack.home / "backups"
    assert "Backing up" not in stack.run("migrate").stderr + stack.run("migrate").stderr
    whole = stack.rows(applied)
    stack.run("migrate", "sessions", "zero", "--no-backup")
    behind = stack.rows(applied)
    # As a bucket that is out of reach, or a full disk, would.
    (stack.home / "media").write_text("Not a folder.")

    for command in (["migrate"], ["up", "--no-demo"], ["run", "text"]):
        refused = stack.run(*command, check=False)
        assert refused.returncode and "Nothing was migrated" in refused.stderr
    stack.run("migrate", "--plan")
    assert stack.rows(applied) == behind != whole

    (stack.home / "media").unlink()
    older = [folder / f"upgrade-2020010{n}-000000-schema-{n}.zip" for n in range(1, 5)]
    for path in (*older, folder / "mine.zip"):
        path.touch()
    said = stack.run("migrate").stderr

    made = Path(said.split("Backing up to ")[1].split(" before")[0])
    assert stack.rows(applied) == whole
    assert set(folder.iterdir()) == {made, *older[2:], folder / "mine.zip"}
    os.utime(older[-1], (0, 0))
    stack.evaluate("from ori.ops.upgrading import forget_old_backups; forget_old_backups()")
    assert set(folder.iterdir()) == {made, older[2], folder / "mine.zip"}
    stack.run("restore", made, "--replace")
