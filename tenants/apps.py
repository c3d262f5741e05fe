from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class TenantsConfig(AppConfig):
    name = "tenants"
    verbose_name = "Office"


class ConsoleConfig(admin_apps.AdminConfig):
    default = False
    default_site = "tenants.admin_site.ConsoleSite"
