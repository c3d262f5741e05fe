"""The real `ori up`, in a home and on a port of its own."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from ori.config.home import SetupError
from ori.ops.embedded.daemon import wait_for
from ori.ops.embedded.port import free_port

# The first start on a machine downloads the speech models.
START_PATIENCE_S = 900


class Stack:
    ori: Sequence[str] = (sys.executable, "-P", "-c", "from ori.cli import main; main()")
    up: Sequence[str] = ("up",)

    def __init__(self, inherited: Mapping[str, str] = os.environ, /, **env: object) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="ori-stack-"))
        own = {
            "DJANGO_SETTINGS_MODULE": "ori.settings",
            "ORI_HOME": self.folder / "home",
            "ORI_PORT": free_port(),
        }
        self.env = {name: str(value) for name, value in {**inherited, **own, **env}.items()}
        self.home = self.folder / self.env["ORI_HOME"]
        self.port = int(self.env["ORI_PORT"])
        self.url = f"http://localhost:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception: object) -> None:
        self.close()

    def launch(self) -> None:
        """Run `ori up` as a terminal would, in a process group of its own, and do not wait."""
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.ori, *self.up],
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def start(self) -> Self:
        """Return once `ori up` prints its login, which it does when /healthz is 200."""
        self.launch()
        self.await_output("Password:")
        return self

    def await_output(self, text: str, seconds: float = START_PATIENCE_S) -> None:
        process = self.process
        assert process
        wait_for(lambda: text in self.output or process.poll() is not None, seconds)
        if text not in self.output:
            raise SetupError(f"A scratch `ori up` never printed {text!r}:\n{self.output}")

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(60)
        if (self.home / "run").exists():
            self.run("down", check=False)

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def output(self) -> str:
        """All that `ori up` and its processes have printed."""
        return (self.folder / "output").read_text(errors="replace")

    def pid(self, name: str) -> int:
        """The pid of web, voice, text, schedule, postgres or redis."""
        return int((self.home / "run" / f"{name}.pid").read_text() or 0)

    def run(
        self, *arguments: str, input: str | None = None, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        """Run an `ori` command against this stack."""
        return self._run([*self.ori, *arguments], input=input, check=check)

    @cached_property
    def database_url(self) -> str:
        return self._address("database_url")

    @cached_property
    def redis_url(self) -> str:
        return self._address("redis_url")

    def _address(self, name: str) -> str:
        script = f"from ori.settings import home; print(home.{name}())"
        return self._run([sys.executable, "-c", script]).stdout.strip()

    def _run(
        self, command: Sequence[str], *, input: str | None = None, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, input=input, capture_output=True, text=True
        )
        if check and done.returncode:
            raise SetupError(done.stdout + done.stderr)
        return done
