import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse

from tenants.business import address_list
from tenants.business.sandbox import sandbox_copy
from tenants.models import Membership, Street
from tenants.scope import across_tenants, tenant_scope
from tests.ori.files.test_address_files import EXPECTED, OPENADDRESSES
from tests.tenants.console.rows import words

PAGE, LOAD, CLEAR = (f"admin:tenants_street_{name}" for name in ("changelist", "load", "clear"))
ELM = "Address\n42 Elm St, Toronto"


def listed():
    return {(each.name, each.town): each.numbers for each in Street.objects.all()}


@pytest.fixture
def send(client, member, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    client.force_login(member)

    def post(text):
        file = SimpleUploadedFile("points.csv", text.encode())
        return client.post(reverse(LOAD), {"file": file}, follow=True)

    return post


def test_the_command_replaces_one_business_s_list(plumbing, rival, tmp_path):
    with tenant_scope(rival):
        Street.objects.create(tenant=rival, name="Robson Street")
    Street.objects.create(tenant=plumbing, name="Old Road")
    (first := tmp_path / "a.csv").write_text(OPENADDRESSES)
    (second := tmp_path / "b.csv").write_text(ELM)
    command = ["import_addresses", first, second, "--tenant", plumbing.slug, "--json"]
    call_command(*command, stdout=(out := io.StringIO()), stderr=io.StringIO())

    assert listed() == EXPECTED | {("Elm Street", "Toronto"): ["42"]}
    elm = {"name": "Elm Street", "town": "Toronto", "numbers": ["42"]}
    assert json.loads(out.getvalue().splitlines()[1]) == elm
    second.write_text("Nothing here")
    with pytest.raises(CommandError, match=r"b\.csv: its header.*has not changed"):
        call_command(*command)
    with across_tenants():
        assert Street.objects.count() == 4


def test_an_owner_loads_searches_and_clears(plumbing, client, send, tmp_path):
    assert "Streets: 2 · House numbers: 3 · Towns: 2" in words(send(OPENADDRESSES))
    found = words(client.get(reverse(PAGE), {"q": "dundas"}))
    assert "9, 12A" in found and "St Clair" not in found
    plumbing.refresh_from_db()
    loaded_at = plumbing.addresses_loaded_at

    assert "The list has not changed. Its header" in words(send("Name\nSam"))
    client.get(reverse(CLEAR))
    assert listed() == EXPECTED and not any((tmp_path / "addresses").iterdir())

    client.post(reverse(CLEAR))
    plumbing.refresh_from_db()
    assert listed() == {} and plumbing.addresses_loaded_at > loaded_at


def test_a_large_file_waits_for_a_worker_and_the_latest_wins(
    send, monkeypatch, django_capture_on_commit_callbacks
):
    tasks = []
    monkeypatch.setattr(address_list, "READ_AT_ONCE_KB", 0)
    monkeypatch.setattr(address_list, "async_task", lambda name, *task: tasks.append(task))
    with django_capture_on_commit_callbacks(execute=True):
        send(ELM)
        assert "stays as it is" in words(send(OPENADDRESSES))
    assert listed() == {} and len(tasks) == 2
    for task in [*reversed(tasks), tasks[1]]:
        address_list.read_upload(*task)
    assert listed() == EXPECTED


def test_only_an_owner_changes_it(client, send):
    Membership.objects.update(role="agent")
    assert send(ELM).status_code == client.post(reverse(CLEAR)).status_code == 403


def test_a_sandbox_has_no_copy(plumbing, send):
    send(ELM)
    with transaction.atomic(), across_tenants():
        assert not sandbox_copy(plumbing).street_set.exists() and plumbing.street_set.exists()
        transaction.set_rollback(True)
