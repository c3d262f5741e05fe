import zipfile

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
"""
READ = """
from django.apps import apps
from django.core import serializers
from hashlib import sha256
result = {
    model.__name__: sha256(
        serializers.serialize("json", model._base_manager.order_by("pk")).encode()
    ).hexdigest()
    for model in apps.get_models()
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
