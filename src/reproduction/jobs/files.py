"""Writing results so that a killed job or a full disk never leaves half a file."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from graph_slope._writing import PathLike, atomic
from graph_slope.geometry.extra import files_of

if TYPE_CHECKING:
    import pandas as pd

_TEXT = {"graph": str, "checksum": str}  # even where they look like numbers


def checksum(path: PathLike) -> str:
    """Tells files apart by content, since a copied file can be older than what it replaces."""
    main, *companions = files_of(Path(path))
    with main.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    for companion in filter(Path.exists, companions):  # A shapefile's values are in one of these.
        digest.update(companion.read_bytes())
    return digest.hexdigest()


def remove(paths: Iterable[PathLike]) -> None:
    """Delete those of the files and folders that exist."""
    for path in map(Path, paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def write_text(text: str, path: PathLike) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_table(table: "pd.DataFrame", path: PathLike) -> None:
    """Write Parquet or CSV, by the path's suffix."""
    with atomic(path) as scratch:
        if scratch.suffix == ".parquet":
            table.to_parquet(scratch, index=False)
        else:
            table.to_csv(scratch, index=False, float_format="%.10g", lineterminator="\n")


def read_table(path: PathLike) -> "pd.DataFrame":
    import pandas as pd  # slow to import, and many jobs write no table

    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    # A graph may be called "null" or "nan": only an empty cell is missing.
    return pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=_TEXT)
