"""The installer behind `programs.install`. On failure it prints the cause and exits with 1."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import rattler


async def install(channel: str, prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        [channel],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"  {len(records)} packages, {megabytes:.0f} MB", file=sys.stderr)
    await rattler.install(
        records, prefix, cache_dir=cache / "packages", show_progress=sys.stderr.isatty()
    )


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    channel, prefix, cache, *specs = sys.argv[1:]
    try:
        asyncio.run(install(channel, Path(prefix), Path(cache), specs))
    except Exception as error:  # rattler's errors share no base class
        print(" ".join(str(error).split()), flush=True)
        os._exit(1)
    # Not sys.exit: rattler's threads can outlive the interpreter's teardown and crash the process.
    os._exit(0)
