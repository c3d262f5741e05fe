import logging
from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.crypto import salted_hmac

from ori.booking.hours import EXAMPLE, read_hours, write_hours

log = logging.getLogger(__name__)


class PhoneField(models.CharField[str, str]):
    """A number in E.164. The admin's forms accept it however it is typed."""

    default_validators = [
        RegexValidator(r"^\+[1-9]\d{6,14}\Z", "Enter a full number, such as +14165550100.")
    ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": 16, **kwargs})


class HoursField(models.CharField[str, str]):
    """Weekly hours, typed in any usual way and kept in one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": 500, **kwargs})

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        try:
            shifts = read_hours(value or "")
        except ValueError as error:
            raise ValidationError(str(error)) from None
        if value and not shifts:
            raise ValidationError(f"That leaves no hours at all. Write them as {EXAMPLE}.")
        return super().clean(write_hours(shifts), model_instance)


def _cipher() -> MultiFernet:
    digests = (
        salted_hmac("ori.credentials", "", secret, algorithm="sha256").digest()
        for secret in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    )
    return MultiFernet(Fernet(urlsafe_b64encode(digest)) for digest in digests)


class EncryptedTextField(models.TextField[str, str]):
    """A credential, encrypted at rest under the secret key and never shown back in the admin."""

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value)
        return text and _cipher().encrypt(text.encode()).decode()

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        try:
            return value and _cipher().decrypt(value).decode()
        except InvalidToken:
            # Read as missing, so that the page where it can be entered again still opens.
            log.error("%s was saved under another secret key; enter it again.", self)
            return ""
