"""What this machine has for speaking and hearing Hindi. Nothing here loads a model."""

from contextlib import suppress

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock, Timeout

from calls.models import SpeechService
from calls.speech.files import ESPEAK_HINDI, has_voice, whisper_folder
from ori.config import home
from tenants.models import Tenant
from tenants.scope import tenant_scope

NO_RECOGNISER = (
    "The Hindi recogniser is not on this machine yet. Ori fetches it when it is first wanted, "
    "which takes a few minutes; `ori fetch_models --hindi` does the same and shows any error."
)


def voice() -> str:
    """Piper's if it has been fetched."""
    return settings.ORI_HINDI_VOICE if has_voice(settings.ORI_HINDI_VOICE) else ESPEAK_HINDI


def has_recogniser() -> bool:
    return whisper_folder(settings.ORI_HINDI_WHISPER_MODEL).exists()


def missing(tenant: Tenant) -> str:
    """Why this business cannot hold a spoken call in Hindi, or ""."""
    can_hear = SpeechService.Job.HEARING in hosted_jobs(tenant) or has_recogniser()
    return "" if can_hear else NO_RECOGNISER


def wants_download(tenant: Tenant) -> bool:
    """Calls need not wait for Piper's voice, but should not stay robotic for want of it."""
    robotic = SpeechService.Job.SPEAKING not in hosted_jobs(tenant) and voice() == ESPEAK_HINDI
    return robotic or bool(missing(tenant))


def hosted_jobs(tenant: Tenant) -> set[str]:
    return SpeechService.jobs_done_for(tenant, SpeechService.Language.HINDI)


@shared_task(name="calls.tasks.fetch_hindi_speech")
def fetch_hindi_speech(tenant_id: int) -> None:
    """When it is first wanted, so that a deployment with no freight never downloads it."""
    with tenant_scope(tenant_id):
        wanted = wants_download(Tenant.objects.get(pk=tenant_id))
    if wanted:
        with suppress(Timeout), FileLock(home.cache_dir() / "hindi.lock", blocking=False):
            call_command("fetch_models", hindi=True)
