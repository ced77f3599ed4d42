"""Which of our files a piece of code runs, read from its imports.

The workflow lists them among a rule's inputs, so an edit reruns exactly the jobs it can affect.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# Parsing every file would slow each start of Snakemake. A test holds this pattern to the parser.
_OURS = r"(?:graph_slope|reproduction)[\w.]*"
_IMPORT = re.compile(
    rf"^[ \t]*(?:from ({_OURS}) import (\([^)]*\)|.*)|import ({_OURS}))",
    re.MULTILINE,
)


@cache
def module_file(module: str) -> Path | None:
    stem = SOURCE.joinpath(*module.split("."))
    # Listing the folder tells `Graph` from `graph` where file names ignore case.
    siblings = {path.name for path in stem.parent.glob("*")}
    if f"{stem.name}.py" in siblings:
        return stem.with_suffix(".py")
    return stem / "__init__.py" if stem.name in siblings else None


@cache
def imports(file: Path) -> frozenset[Path]:
    """Our files that `file` imports directly, at any indentation."""
    found = set()
    for package, names, module in _IMPORT.findall(file.read_text(encoding="utf-8")):
        if module:
            found.add(module_file(module))
        for name in re.findall(r"\w+", re.sub(r"#.*| as \w+", "", names)):
            found.add(module_file(f"{package}.{name}") or module_file(package))
    return frozenset(path for path in found if path is not None)


def source_files(script: Path, functions: Iterable[str] = ()) -> list[Path]:
    """A script, the files of the "module:function"s that it calls, and all that these import."""
    pending = [script]
    for function in functions:
        if (file := module_file(function.partition(":")[0])) is None:
            raise ModuleNotFoundError(f"there is no module for {function}")
        pending.append(file)
    seen = set(pending)
    while pending:
        new = imports(pending.pop()) - seen
        seen |= new
        pending += new
    return sorted(seen)
