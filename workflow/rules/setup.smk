# Runs this checkout's own source, checks the config, and names the folders.
import json
import os
import shlex
import sys
import time
from types import SimpleNamespace

import yaml

ROOT = Path(workflow.basedir).resolve()
sys.path.insert(0, str(ROOT / "src"))
search_path = [sys.path[0], os.getenv("PYTHONPATH")]
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, search_path)))

# Snakemake hands the interpreter's path to the shell unquoted, which fails if it holds a space.
if shlex.quote(sys.executable) != sys.executable:
    folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([folder, *os.get_exec_path()]))

from reproduction.jobs.config import (
    FIGURE_SECTIONS,
    STUDY_SECTIONS,
    ConfigError,
    batches,
    check_config,
)
from reproduction.report.contents import entries
from reproduction.jobs.files import checksum
from reproduction.graphs.streets.maps import StreetMap
from reproduction.jobs.provenance import NUMERICAL, commit, versions
from reproduction.jobs.imports import source_files

try:
    schema = (ROOT / "workflow" / "schemas" / "config.yaml").read_text(encoding="utf-8")
    check_config(config, yaml.safe_load(schema))
except ConfigError as error:
    raise WorkflowError(str(error)) from None

GRAPHS = config["graphs"]
RESULTS = Path("results", config["output"]).as_posix()
FIGURES = Path("figures", config["output"]).as_posix()
TABLES = f"{RESULTS}/tables"
LOGS = f"{RESULTS}/logs"
ENVIRONMENT = str(ROOT / "environment.yml")
VERSIONS = versions(NUMERICAL)  # As a parameter, it has an upgrade compute everything again.

NETWORK = f"{RESULTS}/graphs/{{graph}}.npz"
CALIBRATION = f"{RESULTS}/weights/{{graph}}.parquet"
SIGNAL_FIT = f"{RESULTS}/fits/{{graph}}"
KERNELS = f"{RESULTS}/kernels.done"
MAP_RECORD = f"{RESULTS}/maps/{{graph}}.sha256"
MAP_ATTEMPT = f"{RESULTS}/maps/{{graph}}.attempt"
VERDICTS = f"{TABLES}/claims.csv"
REPORT = f"{RESULTS}/report.html"
VERIFICATION = f"{RESULTS}/verification.csv"
CAPTIONS = os.path.relpath(ROOT / "workflow" / "report")
CONTENTS = yaml.safe_load(Path(CAPTIONS, "contents.yaml").read_text(encoding="utf-8"))

MAPS = {
    name: StreetMap(
        name,
        source=config[f"{name}_source"],
        cache=f"{config['osm']['cache']}/{name}.graphml",
        attempt=MAP_ATTEMPT.format(graph=name),
    )
    for name, graph in GRAPHS.items()
    if graph["family"] == "streets"
}
OMITTED = set()  # The graphs that this run wanted, but has no map for.

FORMATS = ["pdf", "png"]
SWEEPS = ["sparsity", "noise", "tuning", "debiasing", "regression"]  # These run in batches.
MEASUREMENTS = [name for name in STUDY_SECTIONS.values() if name not in SWEEPS]
EXPERIMENTS = [*SWEEPS, *MEASUREMENTS, "example", "infection", "signal"]
DATA_SETS = ["mri", "north_carolina"]
STUDIES = STUDY_SECTIONS | {"theory_rho": "rho"}  # Each figure's table.
PAPER = {
    "caveman": ["graph", "weights", "mse", "fdr", "tdr"],
    "path": ["weights", "mse", "fdr", "tdr", "example"],
    "paris": ["infection"],
}


wildcard_constraints:
    graph="|".join(GRAPHS),
    experiment="|".join(EXPERIMENTS),
    start=r"\d+",
    stop=r"\d+",
