"""How `ori` and the lower apps find what every app has to offer, without importing one by name."""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.conf import settings
from django.utils.module_loading import module_has_submodule


def app_modules(name: str) -> list[ModuleType]:
    """The module of this name in each of Ori's apps that has one, lowest app first."""
    return [
        import_module(f"{app}.{name}")
        for app in settings.ORI_APPS
        if module_has_submodule(apps.get_app_config(app).module, name)
    ]
