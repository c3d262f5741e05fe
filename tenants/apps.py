from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class TenantsConfig(AppConfig):
    name = "tenants"
    verbose_name = "Office"

    def ready(self) -> None:
        import_module("tenants.events.announcements").subscribe()


class ConsoleConfig(admin_apps.AdminConfig):
    default = False
    default_site = "tenants.console.site.ConsoleSite"
