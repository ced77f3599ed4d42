"""The decorators that compile every kernel."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _kernel_digest() -> str:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return hashlib.sha256(b"".join(s for s in sources if b"graph_slope.jit" in s)).hexdigest()


_DIGEST = _kernel_digest()


class _Cache(FunctionCache):
    """Stale once any kernel changes: numba's own cache misses edits to a callee's file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = IndexDataCacheFile(self._cache_path, self._impl.filename_base, _DIGEST)


def jit(function: Function) -> Function:
    """Compile a kernel that Python calls, and cache it on disk."""
    kernel: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable: compile in each process instead.
        kernel._cache = _Cache(function)
    return cast(Function, kernel)


def inner(function: Function) -> Function:
    """Compile a kernel that only other kernels call, which needs no wrapper and no cache."""
    return cast(Function, numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))
