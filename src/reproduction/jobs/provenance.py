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
    described = _git(
        root, "describe", "--always", "--dirty= with changes", "--exclude=*", "--abbrev=40"
    )
    return described.strip() or "unknown: not a git checkout"


def committed_files(root: Path) -> list[str]:
    """The files that a fresh clone would have as they are here."""
    changed = _git(root, "diff", "--name-only", "-z", "HEAD").split("\0")
    return [file for file in _git(root, "ls-files", "-z").split("\0") if file not in changed]


def _git(root: Path, *arguments: str) -> str:
    if (root / ".git").exists():  # Otherwise git would describe a repository further up.
        with suppress(OSError, subprocess.CalledProcessError):
            return subprocess.check_output(["git", *arguments], cwd=root, text=True)
    return ""


def versions(packages: Sequence[str] = NUMERICAL + _OTHERS) -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for package in packages:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found
