"""The kernels' cache on disk. It rests on numba's private names, so any failure is only a miss."""

# mypy: allow-untyped-calls

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

_PACKAGE = __name__.partition(".")[0]
_ROOT = Path(__file__).parents[__name__.count(".")]
_IMPORT = re.compile(rf"^(?:from|import) ({_PACKAGE}[\w.]*)(?: import (\([^)]*|.*))?", re.MULTILINE)


class KernelCache(FunctionCache):
    """Stale once the kernel's file or any that it imports changes: numba misses the latter."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = _digest(Path(function.__code__.co_filename))
        # Reading the attribute first fails if it has moved, rather than leaving stale code in use.
        assert isinstance(self._cache_file, IndexDataCacheFile)
        self._cache_file = IndexDataCacheFile(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # A damaged file can raise almost anything as it is unpickled.
            with suppress(Exception):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # Such as a full disk.
            super().save_overload(*arguments)


def _digest(file: Path) -> str:
    files, unread = {file}, [file]
    while unread:
        found = _imports(unread.pop()) - files
        files |= found
        unread += found
    return hashlib.sha256("".join(map(_source, sorted(files))).encode()).hexdigest()


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")


@cache
def _imports(file: Path) -> set[Path]:
    """The package's files that this one imports at its top level."""
    found = set()
    for module, names in _IMPORT.findall(_source(file)):
        path = _ROOT.joinpath(*module.split("."))
        for stem in (path, *(path / name for name in re.findall(r"\w+", names))):
            found |= {f for f in (stem.with_suffix(".py"), stem / "__init__.py") if f.is_file()}
    return found
