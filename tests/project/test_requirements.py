"""`make run` installs only requirements/base.txt, while the tests run with more."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from django.conf import settings
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = settings.BASE_DIR
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OWN_PACKAGES = PROJECT["tool"]["importlinter"]["root_packages"]


def pinned(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    return {canonicalize_name(pin.name): pin for pin in map(Requirement, lines)}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_source_imports_only_what_make_run_installs():
    base = pinned("base.txt")
    available = {*OWN_PACKAGES, *sys.stdlib_module_names} | {
        module
        for module, distributions in packages_distributions().items()
        if any(canonicalize_name(name) in base for name in distributions)
    }

    missing = {
        module: str(path.relative_to(ROOT))
        for package in OWN_PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for module in imported_by(path)
        if module not in available
    }

    # Imported only for `ori bench density --plot`, which first checks that it is there.
    assert missing == {"matplotlib": "calls/benchmarks/harness/plot.py"}


@pytest.mark.parametrize(
    ("file", "declared"),
    [
        ("base.txt", PROJECT["project"]["dependencies"]),
        ("dev.txt", PROJECT["project"]["optional-dependencies"]["dev"]),
    ],
)
def test_every_declared_dependency_is_pinned_and_torch_is_not(file, declared):
    pins = pinned(file)

    assert {canonicalize_name(Requirement(line).name) for line in declared} <= pins.keys()
    assert all(str(pin.specifier).startswith("==") for pin in pins.values())
    assert "torch" not in pins
