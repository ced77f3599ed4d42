"""Imports run one way, from the workflow down to the graph."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from reproduction.jobs.imports import SOURCE, imports, module_file

# A module may import from its own layer and from those before it.
LAYERS = [
    {"__init__", "_wording", "_writing", "errors", "typing"},
    {"_inputs", "_kernels", "earth", "geometry", "graph", "norm"},
    {"laplacian", "readers", "scaling", "smoothing", "solvers", "weights"},
    {"segmentation"},
    {"regression", "theory", "tuning"},
    {"boundaries"},
    {"compiling", "plotting"},
    {"cli", "__main__"},
    {"reproduction"},
]
LAYER = {name: level for level, names in enumerate(LAYERS) for name in names}
PACKAGE = SOURCE / "graph_slope"
SOURCES = sorted(SOURCE.rglob("*.py"))
SCRIPTS = sorted((Path(__file__).parents[1] / "workflow" / "scripts").glob("*.py"))


def layer(file):
    package, module = file.relative_to(SOURCE).parts[:2]
    name = module.removesuffix(".py") if package == PACKAGE.name else package
    assert name in LAYER, f"give {name} a place in LAYERS"
    return LAYER[name]


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    upward = [(a, b) for a in SOURCES for b in imports(a) if layer(b) > layer(a)]
    assert not upward


def test_the_package_never_imports_snakemake():
    assert not [f for f in SOURCES for name in imported_names(f) if name.startswith("snakemake")]


def test_the_workflow_sees_every_import():
    """An import that it missed would leave results stale after an edit."""
    for file in SOURCES + SCRIPTS:
        ours = ("graph_slope", "reproduction")
        names = [name for name in imported_names(file) if name.startswith(ours)]
        expected = {module_file(name) or module_file(name.rpartition(".")[0]) for name in names}
        assert imports(file) >= expected, file
        if file in SCRIPTS or layer(file) == LAYER["reproduction"]:
            assert PACKAGE / "__init__.py" not in expected, f"{file} uses the lazy top-level names"


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        (
            "jobs.config jobs.imports jobs.provenance report.contents graphs.streets.maps",
            ["numpy"],
        ),
        (
            "studies.example.plot studies.noise.plot studies.sparsity.plot studies.tuning.plot",
            ["numba"],
        ),
    ],
    ids=["planning", "plotting"],
)
def test_jobs_start_without_the_imports_they_do_not_need(modules, heavy):
    statements = [f"import reproduction.{module}" for module in modules.split()]
    program = "; ".join([*statements, "import sys", "print(*sys.modules)"])
    command = [sys.executable, "-c", program]
    loaded = subprocess.check_output(command, cwd=SOURCE, text=True).split()
    assert not set(heavy) & set(loaded)
