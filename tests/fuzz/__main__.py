"""Coverage-guided fuzzing of Ori's own parsers. It needs `pip install atheris`.

    python -m tests.fuzz [TARGET...] [--seconds 10] [--seed 1]

Prints the shortest text for each kind of crash or hang, and fails if there was one.
"""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

import atheris
import django

from tests.fuzz import OURS

HANG_S = 2
LONGEST = 600


class Hang(BaseException):
    pass


def hang(*_):
    raise Hang


def load_targets():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with (
        redirect_stderr(StringIO()),
        atheris.instrument_imports(OURS, enable_loader_override=False),
    ):
        django.setup()
        from tests.fuzz import targets
    return targets


def mutator(words, odd):
    def mutate(data, longest, seed):
        chance = random.Random(seed)
        if chance.random() < 0.3:
            return atheris.Mutate(data, longest)
        parts = data.decode(errors="ignore").split(" ")
        at = chance.randint(0, len(parts))
        added = [
            chance.choice(odd if chance.random() < 0.3 else words)
            for _ in range(chance.randint(0, 3))
        ]
        parts[at : at + chance.randint(0, 2)] = added
        return " ".join(parts).encode()[:longest]

    return mutate


def fuzz(targets, name, options, corpus):
    """Never returns: libFuzzer runs once in a process."""
    target, found, runs = targets.TARGETS[name], {}, 0
    (corpus / "usual").write_text(target.opening + target.usual.replace("#", "1"))
    target.read(target.usual)
    end = time.process_time() + options.seconds

    def try_one(data):
        nonlocal runs
        runs += 1
        text = data.decode(errors="ignore")
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_S)
        try:
            target.read(text)
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [
                each
                for each in frames
                if "site-packages" not in each.filename
                and each.filename.startswith(str(targets.ROOT))
            ][-1]
            kind = f"{type(error).__name__} at {os.path.relpath(last.filename)}:{last.lineno}"
            found[kind] = min(found.get(kind, text), text, key=len)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > end:
            lines = [f"  {kind}: {text!r}" for kind, text in found.items()]
            print(f"{name}: {runs:,} texts", *lines, sep="\n", flush=True)
            os._exit(bool(found))

    signal.signal(signal.SIGVTALRM, hang)
    flags = [f"-max_len={LONGEST}", f"-seed={options.seed}", f"-artifact_prefix={corpus}/"]
    mutate = mutator(targets.words_for(name), targets.ODD)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    atheris.Setup(["fuzz", *flags, str(corpus)], try_one, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time, for each target")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    targets = load_targets()
    if unknown := set(options.names) - set(targets.TARGETS):
        parser.error(f"no target {unknown.pop()!r}; choose from {', '.join(targets.TARGETS)}")
    failed = []
    for name in options.names or targets.TARGETS:
        with tempfile.TemporaryDirectory() as corpus:
            if not (child := os.fork()):
                try:
                    fuzz(targets, name, options, Path(corpus))
                finally:
                    traceback.print_exc(file=sys.stdout)
                    os._exit(2)
            if os.waitpid(child, 0)[1]:
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
