from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from tenants.models import Tenant, TenantOwned
from tenants.models.fields import EncryptedTextField

# Providers' clients put these names into addresses as they are.
plain_name = RegexValidator(
    r"\A[\w.:-]+\Z", "Use letters, digits, dots, colons, hyphens and underscores."
)


class SpeechService(TenantOwned):
    """A provider that hears or speaks for one business in place of the local models."""

    class Job(models.TextChoices):
        HEARING = "hearing", "Hearing callers"
        SPEAKING = "speaking", "Speaking to callers"

    class Provider(models.TextChoices):
        DEEPGRAM = "deepgram", "Deepgram"
        FLUX = "flux", "Deepgram Flux"
        CARTESIA = "cartesia", "Cartesia"
        ELEVENLABS = "elevenlabs", "ElevenLabs"
        SARVAM = "sarvam", "Sarvam"
        MURF = "murf", "Murf"

    class Language(models.TextChoices):
        ENGLISH = "en", "English (reception)"
        HINDI = "hi", "Hindi (freight)"

    job = models.CharField(max_length=16, choices=Job)
    language = models.CharField(
        max_length=2, choices=Language, default=Language.ENGLISH, blank=True
    )
    provider = models.CharField(max_length=16, choices=Provider)
    api_key = EncryptedTextField("API key")
    model = models.CharField(
        max_length=100,
        blank=True,
        validators=[plain_name],
        help_text="Leave empty for the provider's usual model.",
    )
    voice = models.CharField(
        max_length=100,
        blank=True,
        validators=[plain_name],
        help_text="For speaking: the provider's voice ID.",
    )
    enabled = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "job", "language"],
                condition=models.Q(enabled=True),
                name="one_speech_service_for_a_job",
                violation_error_message="Another service does this job. Switch it off first.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_provider_display()} for {self.job}"

    @classmethod
    def jobs_done_for(cls, tenant: Tenant, language: str) -> set[str]:
        in_use = cls.objects.filter(tenant=tenant, language=language, enabled=True)
        return set(in_use.values_list("job", flat=True))

    def clean(self) -> None:
        self.language = self.language or self.Language.ENGLISH
        if (self.provider, self.job) == (self.Provider.FLUX, self.Job.SPEAKING):
            raise ValidationError({"provider": "Deepgram Flux only hears. Choose Deepgram."})
        if (self.provider, self.job) == (self.Provider.MURF, self.Job.HEARING):
            raise ValidationError({"provider": "Murf only speaks."})
        is_nova = (self.provider, self.job) == (self.Provider.DEEPGRAM, self.Job.HEARING)
        if is_nova and self.model.startswith("flux"):
            raise ValidationError({"provider": "Choose Deepgram Flux for this model."})
        in_hindi = self.language == self.Language.HINDI
        if in_hindi and self.job == self.Job.SPEAKING and self.provider == self.Provider.DEEPGRAM:
            raise ValidationError({"provider": "Deepgram has no Hindi voice."})
        has_own_default = self.provider in (self.Provider.DEEPGRAM, self.Provider.SARVAM)
        if self.job == self.Job.SPEAKING and not self.voice and not has_own_default:
            raise ValidationError({"voice": f"{self.get_provider_display()} needs a voice ID."})
