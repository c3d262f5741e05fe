from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tenants.accounts import audit
from tenants.management.base import OPERATOR, tenant_called
from tenants.models import SendingHold
from tenants.scope import across_tenants, tenant_scope


class Command(BaseCommand):
    help = "End the hold that a restore put on campaigns, reminders and outbound calls."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", help="one business's slug; without it, every business")

    def handle(self, *args: Any, tenant: str | None, **options: Any) -> None:
        with tenant_scope(tenant_called(tenant)) if tenant else across_tenants():
            holds = list(SendingHold.objects.select_related("tenant"))
            for hold in holds:
                audit.record(hold, "Sending has resumed.", by=OPERATOR)
                hold.delete()
        names = ", ".join(hold.tenant.slug for hold in holds)
        self.stdout.write(f"Resumed: {names}." if holds else "Nothing was on hold.")
