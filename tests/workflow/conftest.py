"""A copy of the repository to run Snakemake in, inside a folder whose name has a space."""

import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import yaml
from overpass_server import closed_url

from graph_slope.solvers import compile_kernels

ROOT = Path(__file__).parents[2]


@dataclass
class Run:
    output: str

    @property
    def rules(self) -> list[str]:
        """The rule of each job that ran, or would run."""
        return sorted(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", self.output, re.M))


@dataclass
class Clone:
    root: Path

    def start(
        self, config: dict, *arguments: str, server: str = "", **process: Any
    ) -> subprocess.Popen:
        """Start Snakemake. Downloads go to `server`, or else to a closed port, and nowhere else."""
        url = server or closed_url()
        config = config | {"osm": {"overpass_url": url, "nominatim_url": url}}
        (self.root / "test.yaml").write_text(yaml.safe_dump(config))
        python = self.root / "env" / Path(sys.executable).relative_to(sys.prefix)
        return subprocess.Popen(
            [python, "-m", "snakemake", *arguments, "--cores", "4", "--configfile", "test.yaml"],
            cwd=self.root,
            env={key: value for key, value in os.environ.items() if key != "PYTHONPATH"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **process,
        )

    def run(self, config: dict, *arguments: str, fails: bool = False, **options: Any) -> Run:
        process = self.start(config, *arguments, **options)
        try:
            output = process.communicate(timeout=300)[0]
        finally:
            process.kill()
        assert (process.returncode != 0) == fails, output
        return Run(output)

    def kill_during(self, rule: str, config: dict, *arguments: str) -> None:
        """Kill Snakemake and its jobs without warning, as a power cut would."""
        with self.start(config, *arguments, start_new_session=True) as process:
            assert any(f"rule {rule}:" in line for line in process.stdout)
            os.killpg(process.pid, signal.SIGKILL)

    def files(self, pattern: str) -> list[str]:
        return sorted(path.relative_to(self.root).as_posix() for path in self.root.glob(pattern))


@pytest.fixture(scope="module")
def clone(tmp_path_factory) -> Clone:
    compile_kernels()  # The copy takes numba's cache along.
    root = tmp_path_factory.mktemp("clone") / "a folder"
    for folder in ("config", "profiles", "resources/example", "src", "workflow"):
        shutil.copytree(ROOT / folder, root / folder)
    for file in ("Snakefile", "environment.yml"):
        shutil.copy(ROOT / file, root)
    (root / "env").symlink_to(sys.prefix)  # As with .venv, Python's own path has the space too.
    return Clone(root)
