"""Where `make` goes ahead, and what it says elsewhere."""

import runpy
from pathlib import Path

import pytest

obstacle = runpy.run_path(str(Path(__file__).parents[1] / ".ci/check_platform.py"))["obstacle"]


@pytest.mark.parametrize(
    ("python", "system", "machine", "release", "reason"),
    [
        ((3, 11), "Linux", "x86_64", "2.28", None),
        ((3, 13), "Linux", "aarch64", "2.36", None),
        ((3, 12), "Darwin", "arm64", "14.0.1", None),
        ((3, 10), "Linux", "x86_64", "2.36", "Python 3.11"),
        ((3, 15), "Linux", "x86_64", "2.36", "Python 3.11"),
        ((3, 14), "Linux", "x86_64", "2.36", "C compiler"),
        ((3, 12), "Linux", "x86_64", "2.17", "glibc"),
        ((3, 12), "Linux", "x86_64", "", "glibc"),
        ((3, 12), "Darwin", "arm64", "13.6", "macOS 14"),
        ((3, 12), "Darwin", "x86_64", "15.1", "Apple Silicon"),
        ((3, 12), "Windows", "AMD64", "", "WSL"),
    ],
)
def test_an_uncovered_platform_is_told_why(python, system, machine, release, reason):
    message = obstacle(python, system, machine, release, compiler=False)
    assert reason in message if reason else message == ""
