"""How lower apps find what each app has to offer, without importing one by name."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings


def hook_modules(name: str) -> list[ModuleType]:
    """`hooks/NAME.py` of each app that has one, lowest app first."""
    paths = (f"{app}.hooks.{name}" for app in settings.ORI_APPS)
    return [import_module(path) for path in paths if find_spec(path)]
