"""Celery's way into calls. Only a worker on the `voice` queue ever imports Pipecat."""

import os
from typing import TYPE_CHECKING, Any

from celery import shared_task, signals
from django.utils.module_loading import import_string
from requests import RequestException

from calls.models import Call
from calls.telephony.voicemail import download_voicemail
from calls.voice.slots import queue_of
from calls.voice.watchdog import end_call
from tenants.scope import tenant_scope

if TYPE_CHECKING:
    from calls.voice.worker import VoiceWorker

_voice_worker: "VoiceWorker | None" = None


@shared_task
def run_call(tenant_id: int, call_id: str, slot_id: str, resuming: bool) -> None:
    """Sent to the queue of the one worker that holds the slot."""
    assert _voice_worker
    _voice_worker.run_call(tenant_id, call_id, slot_id, resuming)


@shared_task(autoretry_for=(RequestException,), retry_backoff=2, retry_jitter=False, max_retries=7)
def fetch_voicemail(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        download_voicemail(Call.objects.get(pk=call_id))


@shared_task
def end_hung_up_call(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        end_call(Call.objects.get(pk=call_id))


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
def _close_voice_worker(**_: Any) -> None:
    if _voice_worker:
        _voice_worker.close()
