from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models

from tenants.models import TenantOwned
from tenants.models.business import Tenant
from tenants.models.fields import EncryptedTextField, PhoneField

CONTENT_SID = RegexValidator(r"^HX[0-9a-fA-F]{32}\Z", "That is HX and 32 more characters.")


class TextingSetup(TenantOwned):
    class Books(models.TextChoices):
        VISIT = "visit", "Visits to an address"
        CALL = "call", "Calls"

    books = models.CharField(
        "the assistant books", max_length=8, choices=Books, default=Books.VISIT
    )
    team_emails = ArrayField(
        models.EmailField(),
        default=list,
        blank=True,
        help_text="Told when a thread needs a person. Left empty, the owners are.",
    )
    admin_numbers = ArrayField(
        PhoneField(),
        default=list,
        blank=True,
        help_text="May text “mute NUMBER” and “unmute NUMBER”, as the owner's mobile may.",
    )

    mailing_address = models.CharField(
        max_length=200, blank=True, help_text="Campaigns must carry it, and none goes without it."
    )
    website = models.URLField(blank=True)
    weekly_cap = models.PositiveSmallIntegerField(
        "campaign texts a week", default=3, help_text="To one number, and never two in a day."
    )

    whatsapp_number = PhoneField(
        "WhatsApp sender", blank=True, help_text="Leave empty if it is the business's number."
    )
    late_template = models.CharField(
        "template after 24 hours",
        max_length=34,
        blank=True,
        validators=[CONTENT_SID],
        help_text="The Content SID of an approved template. {{1}} is filled with the text.",
    )
    button_template = models.CharField(
        "template with a button",
        max_length=34,
        blank=True,
        validators=[CONTENT_SID],
        help_text="A quick reply with {{1}} for the text, and a button whose id is “person”.",
    )

    sheet_url = models.URLField(
        "Google Sheet",
        max_length=300,
        blank=True,
        validators=[RegexValidator(r"/spreadsheets/d/[\w-]+", "Paste the sheet's whole link.")],
        help_text="Share it with the service account as an editor.",
    )
    sheet_key = EncryptedTextField("service account's JSON key", blank=True)
    sheet_error = models.CharField("last error", max_length=300, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "texting set-up"
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_texting_setup")]

    def __str__(self) -> str:
        return f"Texting for {self.tenant}"


def setup_for(tenant: Tenant) -> TextingSetup:
    """The business's own, or the defaults."""
    return TextingSetup.objects.filter(tenant=tenant).first() or TextingSetup(tenant=tenant)
