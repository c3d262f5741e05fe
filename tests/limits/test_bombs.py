import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.limits.bombs import BOMBS


@pytest.fixture(scope="module")
def told():
    script = "import django; django.setup(); import tests.limits.bombs as b; b.try_each()"
    command = [sys.executable, "-c", script]
    # Each thread's own arena would count 64 MB against the cap.
    env = os.environ | {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2], env=env))


@pytest.mark.parametrize("name", BOMBS)
def test_it_is_refused_under_a_memory_cap(told, name):
    assert re.search(BOMBS[name][1], told[name])
