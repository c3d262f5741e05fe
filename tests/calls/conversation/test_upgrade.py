"""Calls stored by the version before a yes was saved with its call."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from calls.models import Call
from calls.simulation.phone import sid
from tenants.models import Appointment
from tests.calls.conversation.test_turns import ring, say
from tests.ori.dialogue.phone import UP_TO_READ_BACK


def test_an_open_call_goes_on_and_an_old_voicemail_is_refiled(plumbing):
    call = ring(plumbing)
    say(call, *UP_TO_READ_BACK)
    del call.state["lost_slot"]
    call.save()
    ended = {"tenant": plumbing, "channel": "phone", "disposition": "abandoned"}
    left, silent = (Call.objects.create(**ended, voicemail_sid=each) for each in (sid("RE"), ""))

    connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes("calls")
    for target in ([("calls", "0008_notes_wait_for_a_person")], newest):
        MigrationExecutor(connection).migrate(target)

    filed = dict(Call.objects.values_list("pk", "disposition"))
    assert (filed[left.pk], filed[silent.pk]) == ("message", "abandoned")
    assert "You're booked" in say(call, "Yes").text
    assert Appointment.objects.count() == 1
