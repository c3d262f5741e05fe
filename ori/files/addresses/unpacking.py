"""The rows of a file, or of each file in an archive, a few at a time."""

import gzip
import json
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import IO, cast

from ori.files.addresses.columns import COLUMNS, PLACE
from ori.files.plaintext import Unreadable, decoded_blocks
from ori.files.spreadsheets import ZIP, NoHeader, Row, cell_text, places_in, stream_table

GZIP = b"\x1f\x8b"
TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".geojson", ".geojsonl", ".json", ".ndjson", ".gz"}
LONGEST_PROPERTIES = 100_000

_PROPERTIES = re.compile(r'"properties"\s*:\s*(?=\{)')


def files_in(name: str, file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """The file itself, or those in it that might be tables."""
    if not _starts_with(file, ZIP):
        yield name, file
        return
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
        if "[Content_Types].xml" in names:
            yield name, file
            return
        tables = [each for each in map(PurePosixPath, names) if each.suffix.lower() in TABLES]
        # macOS adds a hidden twin of each file.
        if not (tables := [each for each in tables if not each.name.startswith(".")]):
            raise Unreadable("it holds no CSV, XLSX or GeoJSON file: save a shapefile as CSV")
        for table in tables:
            with archive.open(str(table)) as member:
                yield table.name, member


def rows_in(file: IO[bytes]) -> Iterator[Row | str]:
    """A string says why a line could not be read."""
    file.seek(0)
    if _starts_with(file, GZIP):
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file))
    is_json = re.search(rb'(?m)^(?:\xef\xbb\xbf)?[\s\x1e\[]*\{\s*"', file.read(200))
    file.seek(0)
    return _features(file) if is_json else stream_table(file, COLUMNS, required=[PLACE])


def _starts_with(file: IO[bytes], magic: bytes) -> bool:
    start = file.read(len(magic))
    file.seek(0)
    return start == magic


def _features(file: IO[bytes]) -> Iterator[Row | str]:
    """GeoJSON, whether it has a feature to a line or is one great collection."""
    count = 0
    for properties in _properties(file):
        if properties is None:
            count += 1
            yield f"feature {count} is not valid JSON"
        elif (places := _places(tuple(properties)))[PLACE]:
            count += 1
            values = ["" if each is None else each for each in properties.values()]
            yield Row(count, {part: cell_text(values, where) for part, where in places.items()})
    if not count:
        raise NoHeader('it is not GeoJSON whose features have a "street" or an "address"')


@lru_cache(maxsize=256)
def _places(names: tuple[str, ...]) -> dict[str, list[int]]:
    return places_in(list(names), COLUMNS)


def _properties(file: IO[bytes]) -> Iterator[dict[str, object] | None]:
    decoder, blocks, text = json.JSONDecoder(), decoded_blocks(file), ""
    while text or (text := next(blocks, "")):
        text += (following := next(blocks, ""))
        # What begins near the end may finish in the next block.
        safe = max(len(text) - LONGEST_PROPERTIES, 0) if following else len(text)
        for found in _PROPERTIES.finditer(text):
            if found.start() >= safe:
                break
            try:
                yield decoder.raw_decode(text, found.end())[0]
            except json.JSONDecodeError:
                yield None
        text = text[safe:]
