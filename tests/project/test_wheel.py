"""Ori as installed from its wheel, in an environment that cannot see the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests
from django.conf import settings

from tests.stack import Stack

pytestmark = pytest.mark.slow


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments, "--no-deps"], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", settings.BASE_DIR, "--wheel-dir", folder)
    return next(folder.glob("ori-*.whl"))


@pytest.mark.smoke
def test_the_wheel_holds_every_file_of_every_app(wheel):
    wanted = {
        str(path.relative_to(settings.BASE_DIR))
        for folder in [*settings.ORI_APPS, "templates"]
        for path in (settings.BASE_DIR / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }

    assert wanted - set(ZipFile(wheel).namelist()) == set()


@pytest.mark.smoke
def test_the_installed_command_simulates_and_serves(wheel, tmp_path):
    venv.create(tmp_path)
    pip("--python", tmp_path / "bin/python", "install", wheel)
    packages = Path(sysconfig.get_path("purelib", vars={"base": tmp_path}))
    # Borrows this environment's dependencies, but not its link to the checkout.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    stack = Stack(PYTHONPATH="")
    stack.ori = [tmp_path / "bin/ori"]

    with stack:
        assert stack.evaluate("import ori; result = ori.__file__").startswith(str(packages))
        assert stack.run("simulate", "--trade", "clinic").returncode == 0
        assets = re.findall(r'"(/static/[^"]+)"', requests.get(stack.url).text)
        assert assets and all(requests.get(stack.url + each).ok for each in assets)
