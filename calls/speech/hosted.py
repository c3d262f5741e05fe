"""A business's hosted speech, as Pipecat services. Each call needs instances of its own."""

import logging
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from pipecat.services.cartesia.stt import CartesiaSTTService
from pipecat.services.cartesia.tts import CartesiaTTSService
from pipecat.services.deepgram.stt import DeepgramSTTService
from pipecat.services.deepgram.tts import DeepgramTTSService
from pipecat.services.elevenlabs.stt import ElevenLabsRealtimeSTTService
from pipecat.services.elevenlabs.tts import ElevenLabsTTSService
from pipecat.services.stt_service import STTService
from pipecat.services.tts_service import TTSService
from pipecat.transcriptions.language import Language

from calls.speech.models import SpeechService
from tenants.models import Tenant

logger = logging.getLogger(__name__)

Provider = SpeechService.Provider

# Each service's class, and its keyword for the provider's address. Sarvam's are named by path,
# as its SDK is slow to import, and its recogniser takes no address.
HEARING: dict[str, tuple[Any, str]] = {
    Provider.DEEPGRAM: (DeepgramSTTService, "base_url"),
    Provider.CARTESIA: (CartesiaSTTService, "base_url"),
    Provider.ELEVENLABS: (ElevenLabsRealtimeSTTService, "base_url"),
    Provider.SARVAM: ("pipecat.services.sarvam.stt.SarvamSTTService", ""),
}
SPEAKING: dict[str, tuple[Any, str]] = {
    Provider.DEEPGRAM: (DeepgramTTSService, "base_url"),
    Provider.CARTESIA: (CartesiaTTSService, "url"),
    Provider.ELEVENLABS: (ElevenLabsTTSService, "url"),
    Provider.SARVAM: ("pipecat.services.sarvam.tts.SarvamTTSService", "url"),
}


def hosted_stt(tenant: Tenant, language: str = "en") -> STTService | None:
    """None when the business hears with local Whisper. Queries the database."""
    chosen = _chosen(tenant, SpeechService.Job.HEARING, language)
    if chosen is None:
        return None
    service: STTService | None = _build(chosen, *HEARING[chosen.provider], model=chosen.model)
    return service


def hosted_tts(tenant: Tenant, language: str = "en") -> TTSService | None:
    """None when the business speaks with local Piper. Queries the database."""
    chosen = _chosen(tenant, SpeechService.Job.SPEAKING, language)
    if chosen is None:
        return None
    service: TTSService | None = _build(
        chosen, *SPEAKING[chosen.provider], model=chosen.model, voice=chosen.voice
    )
    return service


def _chosen(tenant: Tenant, job: SpeechService.Job, language: str) -> SpeechService | None:
    in_use = SpeechService.objects.filter(tenant=tenant, enabled=True)
    return in_use.filter(job=job, language=language).first()


def _build(chosen: SpeechService, kind: Any, address_keyword: str, **choices: str) -> Any:
    # Only the operator may redirect a provider, or a business could aim Ori at a private host.
    addresses, name = settings.ORI_SPEECH_URLS, f"{chosen.provider}_{chosen.job}"
    address = address_keyword and addresses.get(f"{name}_{chosen.language}", addresses.get(name))
    kind = import_string(kind) if isinstance(kind, str) else kind
    if chosen.language == SpeechService.Language.HINDI:
        choices["language"] = Language.HI_IN if chosen.provider == Provider.SARVAM else Language.HI
    try:
        return kind(
            api_key=chosen.api_key,
            settings=kind.Settings(**{name: value for name, value in choices.items() if value}),
            **({address_keyword: address} if address else {}),
        )
    except ValueError as error:  # Sarvam's clients know their models' names.
        logger.error("%s cannot be used, so the local model stands in: %s", chosen, error)
        return None
