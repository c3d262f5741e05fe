from django.conf import settings

from ori.twilio import Twilio
from tenants.models import Tenant, TwilioAccount


def twilio_for(tenant: Tenant) -> Twilio | None:
    """The business's own account, else the deployment's."""
    own = TwilioAccount.objects.filter(tenant=tenant).values_list("account_sid", "auth_token")
    sid, token = own.first() or (settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN)
    return Twilio(sid, token) if sid and token else None
