"""What this machine has for speaking and hearing Hindi. Nothing here loads or fetches a model."""

from django.conf import settings

from calls.speech.models import SpeechService
from calls.speech.shelf import ESPEAK_HINDI, has_voice, whisper_folder
from tenants.models import Tenant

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
