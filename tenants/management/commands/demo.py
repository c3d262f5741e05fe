from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.utils import timezone

from ori.config.hooks import hook_modules
from tenants.models import Tenant
from tenants.scope import across_tenants


class Command(BaseCommand):
    help = "Create the demo businesses and a simulated week. What exists is left as it is."

    def handle(self, *args: Any, **options: Any) -> None:
        with across_tenants():
            for demo in hook_modules("demo"):
                with transaction.atomic():
                    demo.create()
            for history in hook_modules("demo_history"):
                with transaction.atomic():
                    history.create(timezone.now())
            if options["verbosity"]:
                for tenant in Tenant.objects.filter(is_demo=True):
                    self.stdout.write(f"{tenant.slug}: {tenant.name} (demo data)")
