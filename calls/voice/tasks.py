"""Celery's way into a voice worker. Only a process on the `voice` queue ever imports Pipecat."""

import os
from typing import TYPE_CHECKING, Any

from celery import shared_task, signals
from django.conf import settings
from django.utils.module_loading import import_string

from calls.conversation.turns import take_late_answer
from calls.models import Call
from calls.voice import unanswered
from calls.voice.slots import queue_of
from tenants.scope import tenant_scope

if TYPE_CHECKING:
    from calls.voice.worker import VoiceWorker

_voice_worker: "VoiceWorker | None" = None


@shared_task(name="calls.tasks.run_call")
def run_call(tenant_id: int, call_id: str, slot_id: str, resuming: bool) -> None:
    """Sent to the queue of the one worker that holds the slot."""
    assert _voice_worker
    _voice_worker.run_call(tenant_id, call_id, slot_id, resuming)


@shared_task(name="calls.tasks.hear_taped_answer")
def hear_taped_answer(tenant_id: int, call_id: str, turn_id: int) -> None:
    """Sent to whichever voice worker is free first."""
    assert _voice_worker
    if (answer := unanswered.take(turn_id)) and (said := _voice_worker.hear(answer)):
        with tenant_scope(tenant_id):
            take_late_answer(Call.objects.get(pk=call_id), said, to_turn=turn_id)


@signals.celeryd_after_setup.connect
def _warm_voice_worker(instance: Any, **_: Any) -> None:
    global _voice_worker
    queues = instance.app.amqp.queues
    if "voice" not in queues.consume_from:
        return
    os.environ.setdefault("LOGURU_LEVEL", "WARNING")
    try:
        _voice_worker = import_string("calls.voice.worker.VoiceWorker")(instance.concurrency)
    except Exception as error:
        # Celery would log this and carry on, as a voice worker that can take no calls.
        raise SystemExit(f"The voice worker cannot start: {error!r}") from error
    queues.select_add(queue_of(_voice_worker.address))


@signals.worker_ready.connect
def _open_voice_worker(**_: Any) -> None:
    if _voice_worker:
        _voice_worker.open()


@signals.worker_shutting_down.connect
def _close_voice_worker(sig: str, how: str, **_: Any) -> None:
    """Celery then waits for the calls' tasks, and exits when the last has ended."""
    if _voice_worker and (sig, how) == ("SIGTERM", "Warm"):
        _voice_worker.drain(settings.ORI_DRAIN_SECONDS)
    elif _voice_worker:
        _voice_worker.close()
