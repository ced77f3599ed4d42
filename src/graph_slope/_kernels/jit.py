"""The decorators that compile every kernel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# An unsigned index spares a sign check on every access; adding ONE, not 1, keeps it unsigned.
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
ONE = unsigned(1)

NEWEST_KNOWN_NUMBA = (0, 68)

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_INNER: dict[str, Any] = {}
_LEAF: dict[str, Any] = {}
# These options and classes are private to numba. They only save time, so a newer release, which
# may have changed them, does without.
if numba.version_info.short <= NEWEST_KNOWN_NUMBA:
    with suppress(ImportError):
        from graph_slope._kernels.pipeline import InnerCompiler, KernelCompiler

        _OPTIONS |= {"no_cfunc_wrapper": True, "pipeline_class": KernelCompiler}
        _INNER = {"no_cpython_wrapper": True, "pipeline_class": InnerCompiler}
        _LEAF = {"_nrt": False}


def jit(function: Function) -> Function:
    """Compile a kernel that Python calls, and cache it on disk."""
    kernel = _compile(function)
    # If no folder is writable, or numba's private names have moved, each process compiles afresh.
    with suppress(Exception):
        from graph_slope._kernels.caching import KernelCache

        kernel._cache = KernelCache(function)
    return kernel


def inner(function: Function) -> Function:
    """Compile a kernel that only other kernels call, which needs no wrapper and no cache."""
    return _compile(function, **_INNER)


def leaf(function: Function) -> Function:
    """Compile an inner kernel that allocates nothing, and so need not count references."""
    return _compile(function, **_INNER, **_LEAF)


def summing(function: Function) -> Function:
    """Compile a leaf that sees no NaN, and whose sums may be reordered so that they vectorise."""
    return _compile(function, **_INNER, **_LEAF, fastmath={"contract", "nnan", "nsz", "reassoc"})


@contextmanager
def on_first_compilation(callback: Callable[[], object]) -> Iterator[None]:
    """Call back once, if a kernel must be compiled within this context."""

    class Listener(event.Listener):
        called = False

        def on_start(self, _: event.Event) -> None:
            if not self.called:
                self.called = True
                callback()

        def on_end(self, _: event.Event) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    return numba.njit(**_OPTIONS | options)(function)
