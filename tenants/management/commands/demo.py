from importlib import import_module
from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand
from django.db import transaction
from django.utils.module_loading import module_has_submodule

from tenants.models import Tenant
from tenants.scope import across_tenants


class Command(BaseCommand):
    help = "Create the demo businesses. Those that exist are left as they are."

    def handle(self, *args: Any, **options: Any) -> None:
        with across_tenants():
            for app in apps.get_app_configs():
                if module_has_submodule(app.module, "demo"):
                    with transaction.atomic():
                        import_module(f"{app.name}.demo").create()
            if options["verbosity"]:
                for tenant in Tenant.objects.filter(is_demo=True):
                    self.stdout.write(f"{tenant.slug}: {tenant.name} (demo data)")
