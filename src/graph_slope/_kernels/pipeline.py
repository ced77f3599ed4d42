"""Numba's compiler, tuned to shorten the first wait. The machine code is the same."""

# mypy: allow-untyped-calls

import gc
from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class KernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        # The compiler makes millions of objects that stay alive, which a collection only rescans.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if collecting:
                gc.enable()

    # CPython keeps its frames in small chunks, and maps and unmaps one at every call across a
    # chunk's end. One large frame leaves room for all of the compiler's deep recursion.
    compile_extra.__code__ = compile_extra.__code__.replace(co_stacksize=70_000)


class InnerCompiler(KernelCompiler):
    """Leaves a kernel in LLVM's intermediate form, for its caller to link in.

    Left alone, numba optimises each function together with all that it calls, and turns the result
    into machine code, at every level of a chain of calls. Only the top level's code ever runs.
    """

    def define_pipelines(self) -> Any:
        self.state.library = _Unlinked(self.state.targetctx.codegen(), self.state.func_id.func_name)
        return super().define_pipelines()


class _Unlinked(JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        # With no machine code, there is no address at which to store the function's environment.
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
