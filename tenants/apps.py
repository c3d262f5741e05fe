from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig


class TenantsConfig(AppConfig):
    name = "tenants"
    default = True


class ConsoleConfig(AdminConfig):
    default = False
    default_site = "tenants.admin_site.ConsoleSite"
