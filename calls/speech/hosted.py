"""A business's hosted speech, as Pipecat services. Each call needs instances of its own."""

import logging
from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from typing import Any, TypeVar

from django.conf import settings
from pipecat.services.cartesia.tts import CartesiaTTSService
from pipecat.services.deepgram.tts import DeepgramTTSService
from pipecat.services.elevenlabs.tts import ElevenLabsTTSService
from pipecat.services.sarvam.tts import SarvamTTSService
from pipecat.services.tts_service import TTSService
from pipecat.transcriptions.language import Language
from pipecat_murf_tts import MurfTTSService

from calls.models import SpeechService
from calls.speech.listeners import (
    CartesiaListener,
    DeepgramListener,
    ElevenLabsListener,
    FluxListener,
    Listener,
    SarvamListener,
)
from calls.speech.transcript import NO_HINTS, Hints
from tenants.models import Tenant

logger = logging.getLogger(__name__)

Job, Provider = SpeechService.Job, SpeechService.Provider
Service = TypeVar("Service")

# A service refuses the whole call if it is given too many. These suit the strictest of them:
# ElevenLabs takes 50 terms of 20 characters, and Deepgram 500 tokens in all.
MOST_KEYTERMS, LONGEST_KEYTERM, KEYTERM_BYTES = 50, 20, 700
# Longer than Ori's pause, so that Deepgram ends a phrase itself only if it ignores Finalize.
DEEPGRAM_ENDPOINTING_MS = 300


def hosted_stt(tenant: Tenant, language: str = "en", hints: Hints = NO_HINTS) -> Listener | None:
    """None when the business hears with local Whisper. Queries the database."""
    # The hints are reception's, and nothing may lean a transporter's words towards them.
    terms = keyterms(hints) if language == SpeechService.Language.ENGLISH else []
    return _build(tenant, Job.HEARING, language, lambda chosen: _listener(chosen, terms))


def hosted_tts(tenant: Tenant, language: str = "en") -> TTSService | None:
    """None when the business speaks with local Piper. Queries the database."""
    return _build(tenant, Job.SPEAKING, language, _voice)


def keyterms(hints: Hints) -> list[str]:
    """The likeliest of each kind of word, then the next likeliest, while there is room."""
    in_turn = chain.from_iterable(zip_longest(*hints.vocabulary.values(), fillvalue=""))
    terms, room = list[str](), KEYTERM_BYTES
    for term in dict.fromkeys(" ".join(each.split()) for each in in_turn):
        size = len(term.encode())
        if term and len(term) <= LONGEST_KEYTERM and len(term.split()) <= 5 and size <= room:
            terms.append(term)
            room -= size
    return terms[:MOST_KEYTERMS]


def _build(
    tenant: Tenant, job: str, language: str, build: Callable[[SpeechService], Service]
) -> Service | None:
    in_use = SpeechService.objects.filter(tenant=tenant, enabled=True)
    if (chosen := in_use.filter(job=job, language=language).first()) is None:
        return None
    try:
        return build(chosen)
    except ValueError as error:  # Sarvam's clients know their models' names.
        logger.error("%s cannot be used, so the local model stands in: %s", chosen, error)
        return None


def _listener(chosen: SpeechService, terms: Sequence[str]) -> Listener:
    model, language = chosen.model, Language(chosen.language)
    match chosen.provider:
        case Provider.DEEPGRAM:
            # Each model refuses the other's name for them.
            has_keyterms = not model or model.startswith("nova-3")
            return DeepgramListener(
                **_account(chosen, "base_url"),
                settings=DeepgramListener.Settings(
                    endpointing=DEEPGRAM_ENDPOINTING_MS,
                    **_choices(chosen, **{"keyterm" if has_keyterms else "keywords": terms}),
                ),
            )
        case Provider.FLUX:
            model = model or f"flux-general-{'en' if language is Language.EN else 'multi'}"
            return FluxListener(
                **_account(chosen, "url"),
                settings=FluxListener.Settings(
                    model=model,
                    keyterm=list(terms),
                    language_hints=[language] if model.endswith("multi") else None,
                    eot_timeout_ms=round(1000 * FluxListener.own_patience_s),
                ),
            )
        case Provider.CARTESIA:
            return CartesiaListener(
                **_account(chosen, "base_url"),
                settings=CartesiaListener.Settings(**_choices(chosen, keyterm=terms)),
            )
        case Provider.ELEVENLABS:
            return ElevenLabsListener(
                **_account(chosen, "base_url"),
                settings=ElevenLabsListener.Settings(**_choices(chosen, keyterms=terms)),
            )
        case Provider.SARVAM:
            model = {"": "saaras:v4", "saaras:v3": "saaras:v3-realtime"}.get(model, model)
            return SarvamListener(
                **_account(chosen, "base_url"),
                keyterms=terms if terms and model == "saaras:v4" else None,
                settings=SarvamListener.Settings(model=model, language=language),
            )
    raise ValueError("It does not hear.")


def _voice(chosen: SpeechService) -> TTSService:
    choices = _choices(chosen, voice=chosen.voice)
    match chosen.provider:
        case Provider.DEEPGRAM:
            return DeepgramTTSService(
                **_account(chosen, "base_url"), settings=DeepgramTTSService.Settings(**choices)
            )
        case Provider.CARTESIA:
            return CartesiaTTSService(
                **_account(chosen, "url"), settings=CartesiaTTSService.Settings(**choices)
            )
        case Provider.ELEVENLABS:
            return ElevenLabsTTSService(
                **_account(chosen, "url"), settings=ElevenLabsTTSService.Settings(**choices)
            )
        case Provider.SARVAM:
            sarvam = SarvamTTSService(
                **_account(chosen, "url"), settings=SarvamTTSService.Settings(**choices)
            )
            # Or a line that broke off would be reported as finished.
            sarvam._push_stop_frames = False
            return sarvam
        case Provider.MURF:
            locale = "hi-IN" if chosen.language == SpeechService.Language.HINDI else ""
            given = _given(voice_id=chosen.voice, model=chosen.model, multi_native_locale=locale)
            murf: TTSService = MurfTTSService(
                **_account(chosen, "url"), params=MurfTTSService.InputParams(**given)
            )
            return murf
    raise ValueError("It does not speak.")


def _account(chosen: SpeechService, address_keyword: str) -> dict[str, Any]:
    # Only the operator may redirect a provider, or a business could aim Ori at a private host.
    addresses, name = settings.ORI_SPEECH_URLS, f"{chosen.provider}_{chosen.job}"
    address = addresses.get(f"{name}_{chosen.language}", addresses.get(name))
    return {"api_key": chosen.api_key, **_given(**{address_keyword: address})}


def _choices(chosen: SpeechService, **more: object) -> dict[str, Any]:
    return _given(model=chosen.model, language=Language(chosen.language), **more)


def _given(**values: object) -> dict[str, Any]:
    """Whatever is empty is left to the provider."""
    return {name: value for name, value in values.items() if value}
