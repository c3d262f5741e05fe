"""What this machine has for speaking and hearing Hindi. Nothing here loads or fetches a model."""

import shutil

from django.conf import settings

from calls.speech.models import SpeechService
from calls.speech.shelf import ESPEAK_HINDI, has_voice, whisper_folder
from tenants.models import Tenant

NO_RECOGNISER = (
    "The Hindi recogniser is not on this machine yet. Ori fetches it when it is first wanted, "
    "which takes a few minutes; `ori fetch_models --hindi` does the same and shows any error."
)
NO_VOICE = (
    "Ori has no Hindi voice. Run `ori fetch_models --hindi` for Piper's, install espeak-ng, "
    "or set up hosted speech."
)


def voice() -> str:
    """Piper's if it has been fetched."""
    return settings.ORI_HINDI_VOICE if has_voice(settings.ORI_HINDI_VOICE) else ESPEAK_HINDI


def has_recogniser() -> bool:
    return whisper_folder(settings.ORI_HINDI_WHISPER_MODEL).exists()


def can_speak() -> bool:
    return voice() != ESPEAK_HINDI or shutil.which("espeak-ng") is not None


def missing(tenant: Tenant) -> str:
    """Why this business cannot hold a spoken call in Hindi, or ""."""
    hosted = hosted_jobs(tenant)
    if SpeechService.Job.HEARING not in hosted and not has_recogniser():
        return NO_RECOGNISER
    return "" if SpeechService.Job.SPEAKING in hosted or can_speak() else NO_VOICE


def hosted_jobs(tenant: Tenant) -> set[str]:
    return SpeechService.jobs_done_for(tenant, SpeechService.Language.HINDI)
