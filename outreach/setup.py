from outreach.models import TextingSetup
from tenants.models import Tenant


def setup_for(tenant: Tenant) -> TextingSetup:
    """The business's own, or the defaults."""
    return TextingSetup.objects.filter(tenant=tenant).first() or TextingSetup(tenant=tenant)
