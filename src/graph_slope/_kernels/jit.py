"""The decorators that compile every kernel."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

# An unsigned index spares a sign check on every access; adding ONE, not 1, keeps it unsigned.
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
ONE = unsigned(1)

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
}


def _kernel_digest() -> str:
    """A digest of this file and of all that import it, wherever in the package they are."""
    this = Path(__file__)
    package = this.parents[__name__.count(".") - 1]
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    kernels = (source for source in sources if __name__.encode() in source)
    return hashlib.sha256(b"".join([this.read_bytes(), *kernels])).hexdigest()


_DIGEST = _kernel_digest()


class _Cache(FunctionCache):
    """Stale once any kernel changes: numba's own cache misses edits to a callee's file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file = IndexDataCacheFile(self._cache_path, self._impl.filename_base, _DIGEST)


def jit(function: Function) -> Function:
    """Compile a kernel that Python calls, and cache it on disk."""
    kernel = _compile(function)
    with suppress(RuntimeError):  # No folder is writable: compile in each process instead.
        kernel._cache = _Cache(function)
    return kernel


def inner(function: Function) -> Function:
    """Compile a kernel that only other kernels call, which needs no wrapper and no cache."""
    return _compile(function, no_cpython_wrapper=True)


def leaf(function: Function) -> Function:
    """Compile an inner kernel that allocates nothing, and so need not count references."""
    return _compile(function, no_cpython_wrapper=True, _nrt=False)


def summing(function: Function) -> Function:
    """Compile a leaf that sees no NaN, and whose sums may be reordered so that they vectorise."""
    fastmath = {"contract", "nnan", "nsz", "reassoc"}
    return _compile(function, no_cpython_wrapper=True, _nrt=False, fastmath=fastmath)


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    return numba.njit(**_OPTIONS | options)(function)
