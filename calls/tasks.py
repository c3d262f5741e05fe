"""The queues' way into calls. Only a worker on the `voice` queue ever imports Pipecat."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from celery import shared_task, signals
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout
from requests import RequestException

from calls.conversation import honour_yes, take_late_answer
from calls.evaluation import background
from calls.loads.dialling import dial_due
from calls.models import Call
from calls.numbers import missed
from calls.speech import hindi_setup
from calls.telephony.voicemail import download_voicemail
from calls.voice import unanswered
from calls.voice.slots import queue_of
from calls.voice.watchdog import end_call
from ori import home
from tenants.models import Tenant
from tenants.scope import tenant_scope

if TYPE_CHECKING:
    from calls.voice.worker import VoiceWorker

_voice_worker: "VoiceWorker | None" = None

play_test_run = background.play_test_run
compare_models = background.compare_models
fetch_missed = missed.fetch_missed


@shared_task
def run_call(tenant_id: int, call_id: str, slot_id: str, resuming: bool) -> None:
    """Sent to the queue of the one worker that holds the slot."""
    assert _voice_worker
    _voice_worker.run_call(tenant_id, call_id, slot_id, resuming)


@shared_task
def hear_taped_answer(tenant_id: int, call_id: str, turn_id: int) -> None:
    """Sent to whichever voice worker is free first."""
    assert _voice_worker
    if (answer := unanswered.take(turn_id)) and (said := _voice_worker.hear(answer)):
        with tenant_scope(tenant_id):
            take_late_answer(Call.objects.get(pk=call_id), said, to_turn=turn_id)


@shared_task(autoretry_for=(RequestException,), retry_backoff=2, retry_jitter=False, max_retries=7)
def fetch_voicemail(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        download_voicemail(Call.objects.get(pk=call_id))


@shared_task
def end_hung_up_call(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        call = Call.objects.get(pk=call_id)
        honour_yes(call)
        end_call(call)


@shared_task
def dial_transporters(tenant_id: int) -> None:
    with tenant_scope(tenant_id):
        dial_due(Tenant.objects.get(pk=tenant_id), timezone.now())


@shared_task
def fetch_hindi_speech(tenant_id: int) -> None:
    """When it is first wanted, so that a deployment with no freight never downloads it."""
    with tenant_scope(tenant_id):
        wanted = hindi_setup.wants_download(Tenant.objects.get(pk=tenant_id))
    if wanted:
        with suppress(Timeout), FileLock(home.cache_dir() / "hindi.lock", blocking=False):
            call_command("fetch_models", hindi=True)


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
