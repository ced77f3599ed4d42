"""Getting at a file's content, and naming the file in errors."""

import bz2
import gzip
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

MAX_BYTES = 250_000_000  # once unzipped; reading takes up to 30 times as much memory
UNZIPPERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
BINARY = {".zip", ".7z", ".tar", ".tgz", ".xlsx", ".xls", ".ods", ".parquet", ".npy", ".npz"}
# Parts of maps, and maps that the readers take only if they are not compressed, or not at all.
MAPS = {".dbf", ".shx", ".fgb", ".kml", ".kmz", ".pbf", ".shp", ".gpkg", ".geojson"}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever is wrong with a file's content into a ValueError that names the file."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def extension(path: Path) -> str:
    """The suffix that tells the format, in lower case: that before .gz, .bz2 or .xz."""
    return (Path(path.stem) if path.suffix.lower() in UNZIPPERS else path).suffix.lower()


def read_bytes(path: Path) -> bytes:
    """The file's content, unzipped if its name ends in .gz, .bz2 or .xz."""
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        if extension(path) in BINARY:
            raise ValueError(f"a {extension(path)} file is not text: unpack it, or save it as CSV")
        if extension(path) in MAPS:
            raise ValueError("a map must be given as an uncompressed .shp, .gpkg or .geojson file")
        try:
            content = (UNZIPPERS[suffix](file) if suffix in UNZIPPERS else file).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise ValueError(f"not a complete {suffix} file ({error})") from error
    if len(content) > MAX_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_BYTES / 1e6:g} MB")
    if not content.strip():
        raise ValueError("the file is empty")
    return content


def read_text(path: Path, encoding: str) -> str:
    """The file's text, with every kind of line end as \\n."""
    try:
        return canonical(TextIOWrapper(BytesIO(read_bytes(path)), encoding).read())
    except LookupError as error:
        raise ValueError(f"unknown `encoding` {encoding!r}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"line {line} is not {error.encoding} text: save the file as plain text in UTF-8, "
            "or set `encoding`"
        ) from error


def canonical(text: str) -> str:
    """Spell accents one way, so that ids that look the same are the same."""
    return unicodedata.normalize("NFC", text)
