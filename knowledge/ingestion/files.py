"""What a source hands to be read, and the files of a folder."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from knowledge.reading.formats import READERS, check_file, suffix_of
from ori.files.plaintext import Unreadable, tidy


@dataclass(frozen=True)
class Fetched:
    name: str
    origin: str
    content: bytes | Unreadable
    suffix: str = ""
    url: str = ""


class Folder:
    """A folder's readable files at any depth, or a single file."""

    def __init__(self, location: str, pattern: str = "") -> None:
        self.root = Path(location)
        self.pattern = pattern or "*"
        self.passed_over: list[str] = []
        # False once part of it could not be listed, so that what is missing is not taken as gone.
        self.is_complete = True
        if not self.root.exists():
            raise Unreadable("there is no such file or folder")
        self.paths = sorted(self._walk()) if self.root.is_dir() else [self.root]
        self.total = len(self.paths)

    def __iter__(self) -> Iterator[Fetched]:
        for path in self.paths:
            name = path.name if path == self.root else path.relative_to(self.root).as_posix()
            origin = os.fsencode(path).decode(errors="backslashreplace")
            yield Fetched(tidy(name), origin, _content(path))

    def _walk(self) -> Iterator[Path]:
        for folder, subfolders, names in os.walk(self.root, onerror=self._note_gap):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for name in names:
                path = Path(folder, name)
                relative = path.relative_to(self.root).as_posix()
                # "~$" marks the lock file that Word leaves beside an open document.
                if name.startswith((".", "~$")) or not fnmatch(relative, self.pattern):
                    continue
                if suffix_of(name) in READERS:
                    yield path
                else:
                    self.passed_over.append(f"{tidy(relative)}: its type is not supported")

    def _note_gap(self, error: OSError) -> None:
        self.is_complete = False
        self.passed_over.append(f"{tidy(str(error.filename))}: {error.strerror}")


def _content(path: Path) -> bytes | Unreadable:
    try:
        check_file(suffix_of(path.name), path.stat().st_size)
        return path.read_bytes()
    except Unreadable as problem:
        return problem
    except OSError as error:
        return Unreadable(f"it cannot be opened: {error.strerror}")
