import sys

from django.core.management import CommandError, call_command

from tenants.models import Tenant
from tenants.scope import across_tenants


def tenant_called(slug: str) -> Tenant:
    """The business that a command names. On a new installation, naming a demo one creates them."""
    with across_tenants():
        if slug.startswith("demo-") and not Tenant.objects.exists():
            call_command("demo", stdout=sys.stderr)
        if tenant := Tenant.objects.filter(slug=slug).first():
            return tenant
        known = ", ".join(Tenant.objects.values_list("slug", flat=True)[:20])
    hint = f"There are: {known}." if known else "Run `ori demo` to create some."
    raise CommandError(f"No tenant is called {slug!r}. {hint}")
