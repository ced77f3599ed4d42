"""What a run was made from: the commit, and the versions of the packages."""

import platform
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

NUMERICAL = ("numpy", "scipy", "numba", "networkx", "scikit-learn", "pygsp")
_OTHERS = ("pandas", "matplotlib", "osmnx", "snakemake")


def commit(root: Path) -> str:
    """The checkout's commit, marked if tracked files differ from it."""
    if (root / ".git").exists():  # Otherwise git would describe a repository further up.
        command = ["git", "describe", "--always", "--dirty= with changes", "--abbrev=40"]
        with suppress(OSError, subprocess.CalledProcessError):
            return subprocess.check_output([*command, "--exclude=*"], cwd=root, text=True).strip()
    return "unknown: not a git checkout"


def versions(packages: Sequence[str] = NUMERICAL + _OTHERS) -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for package in packages:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found
