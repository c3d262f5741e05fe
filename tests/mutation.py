"""Mutation testing of the rate parser, the ladder and the gate, on a copy outside the tree.

    python -m tests.mutation [parser] [ladder] [gate] [--in FOLDER]

Names the survivors, which `mutmut show NAME` displays from inside the folder. Given the same
FOLDER again, it tries only those.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PARSER = ("numerals", "spellings", "words", "figures", "rates")
# Those that need no learned reader.
GATE_TESTS = ("test_gate.py", "test_gate_readings.py", "gate_readings.txt")
TARGETS = {
    "parser": (
        [f"ori/language/hinglish/{module}.py" for module in PARSER],
        ["tests/ori/language/hinglish/test_rates.py"],
    ),
    "ladder": (["calls/negotiation/ladder.py"], ["tests/calls/negotiation/test_ladder.py"]),
    "gate": (["ori/language/gate/*"], [f"tests/ori/language/{each}" for each in GATE_TESTS]),
}
ENVIRON = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
CONFTEST = """from hypothesis import Phase, settings
settings.register_profile(
    "quick", max_examples=10, deadline=None, derandomize=True, phases=[Phase.generate]
)
settings.load_profile("quick")

def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (hasattr(item.obj, "hypothesis"), "readings" not in item.name))
"""


def prepare(target, folder):
    sources, tests = TARGETS[target]
    for pattern in ("ori/language/**/*.py", "calls/negotiation/ladder.py"):
        for path in ROOT.glob(pattern):
            copy = folder / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # mutmut skips decorated functions, and a warm cache would hide a mutant.
            text = re.sub(r"(?m)^@lru_cache.*\n", "", path.read_text())
            if not copy.exists() or copy.read_text() != text:
                copy.write_text(text)
    for package in ("ori", "calls", "calls/negotiation"):
        (folder / package / "__init__.py").touch()
    (folder / "tests").mkdir(exist_ok=True)
    for pattern in tests:
        for path in ROOT.glob(pattern):
            shutil.copy(path, folder / "tests")
    (folder / "tests/conftest.py").write_text(CONFTEST)
    (folder / "pyproject.toml").write_text(
        f'[tool.mutmut]\nsource_paths = ["ori", "calls"]\nonly_mutate = {sources}\n'
        "timeout_multiplier = 3.0\n"
        'pytest_add_cli_args = ["--assert=plain", "--tb=no", "-p", "no:cacheprovider"]\n'
    )


def survivors(folder):
    mutmut = [sys.executable, "-m", "mutmut"]
    run = {"cwd": folder, "env": ENVIRON, "text": True}
    earlier = subprocess.run([*mutmut, "results"], capture_output=True, **run).stdout
    again = [] if "not checked" in earlier else re.findall(r"(\S+): (?:survived|no tests)", earlier)
    with (folder / "log").open("w") as log:
        subprocess.run([*mutmut, "run", *again], check=True, stdout=log, **run)
    results = subprocess.check_output([*mutmut, "results", "--all", "true"], **run)
    return re.findall(r"(\S+): (.+)", results)


def survives_from_import(name, folder):
    """mutmut switches a mutant on after import, too late for the functions that build tables."""
    environ = ENVIRON | {"MUTANT_UNDER_TEST": name}
    pytest = [sys.executable, "-m", "pytest", "-x", "--assert=plain", "-p", "no:cacheprovider"]
    try:
        done = subprocess.run(
            pytest, cwd=folder / "mutants", env=environ, capture_output=True, timeout=300
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--in", dest="folder", type=Path)
    options = parser.parse_args()
    for target in options.targets:
        folder = (options.folder or Path(tempfile.mkdtemp())) / target
        prepare(target, folder)
        results = survivors(folder)
        alive = [name for name, verdict in results if verdict in ("survived", "no tests")]
        assert survives_from_import("", folder), "The tests fail with no mutant."
        alive = [name for name in alive if survives_from_import(name, folder)]
        print(
            f"{target}: {len(results)} mutants, {len(alive)} alive, in {folder}", *alive, sep="\n"
        )


if __name__ == "__main__":
    main()
