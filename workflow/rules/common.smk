# Checks the config, names the files, and has the functions that find the rules' inputs.
import os
import sys
import time
from functools import partial
from types import SimpleNamespace

import yaml

ROOT = Path(workflow.basedir).resolve()
sys.path.insert(0, str(ROOT / "src"))

from reproduction.catalogue.estimators import ESTIMATORS, taking_part
from reproduction.catalogue.studies import FIGURES, MEASURING, STUDIES, STUDY_OF
from reproduction.graphs.streets.maps import StreetMap
from reproduction.jobs.config import ConfigError, batches, check_config, own_files
from reproduction.jobs.files import checksum
from reproduction.jobs.imports import SOURCE, module_file, source_files
from reproduction.jobs.provenance import NUMERICAL, commit, versions
from reproduction.jobs.workers import run_in_worker
from reproduction.report.contents import entries
from reproduction.report.recipe import recipe

try:
    schema = (ROOT / "workflow" / "schemas" / "config.yaml").read_text(encoding="utf-8")
    check_config(config, yaml.safe_load(schema))
except ConfigError as error:
    raise WorkflowError(str(error)) from None

GRAPHS = config["graphs"]
SCRIPTS = ROOT / "workflow" / "scripts"
VERSIONS = versions(NUMERICAL)  # As a parameter, it has an upgrade compute everything again.

# What compiles the kernels of each of the library's packages. They all call the solvers.
COMPILERS = {"solvers": "graph_slope.solvers:compile_kernels"} | {
    package: f"reproduction.compiling.{package}:compile_kernels"
    for package in ("tuning", "boundaries", "regression")
}

RESULTS = Path("results", config["output"]).as_posix()
IMAGES = Path("figures", config["output"]).as_posix()
TABLES = f"{RESULTS}/tables"
LOGS = f"{RESULTS}/logs"
NETWORK = f"{RESULTS}/graphs/{{graph}}.npz"
CALIBRATION = f"{RESULTS}/weights/{{graph}}.parquet"
KERNELS = f"{RESULTS}/kernels.{{package}}.done"
MAP_RECORD = f"{RESULTS}/maps/{{graph}}.record"
MAP_ATTEMPT = f"{RESULTS}/maps/{{graph}}.attempt"
VERDICTS = f"{TABLES}/claims.csv"
REPORT = f"{RESULTS}/report.html"
VERIFICATION = f"{RESULTS}/verification.csv"

MAPS = {
    name: StreetMap(
        name,
        place=graph["options"]["place"],
        source=config[f"{name}_source"],
        cache=f"{config['osm']['cache']}/{name}.graphml",
        folder=f"{RESULTS}/maps",
    )
    for name, graph in GRAPHS.items()
    if graph["family"] == "streets"
}


wildcard_constraints:
    graph="|".join(GRAPHS),
    start=r"\d+",
    stop=r"\d+",


def one_of(names):
    """A wildcard constraint, which matches nothing if there are no names."""
    return "|".join(names) or "(?!)"


def setting(*keys):
    """A parameter from one graph's settings, so that changing it reruns that graph alone."""

    def look_up(wildcards):
        value = GRAPHS[wildcards.graph]
        for key in keys:
            value = value.get(key)
        return value

    return look_up


def code(script, *functions, declarations=True):
    """The source that a job runs. As inputs, these files rerun the job when they are edited."""
    files = source_files(SCRIPTS / f"{script}.py", functions)
    catalogue = SOURCE / "reproduction" / "catalogue"
    return [os.path.relpath(file) for file in files if declarations or file.parent != catalogue]


def run_script(script, input, output, params, wildcards, log):
    """As the directive `script:` would, but without a new process for each job."""
    job = SimpleNamespace(input=input, output=output, params=params, wildcards=wildcards, log=log)
    if cause := run_in_worker(SCRIPTS / f"{script}.py", job):
        raise WorkflowError(f"{cause}\nThe traceback is in {log[0]}.")


# Files


def table_file(study, graph="{graph}"):
    return f"{TABLES}/{graph}/{study.name}.csv" if study.per_graph else joint_table(study)


def joint_table(study):
    return f"{TABLES}/{study.name}.csv"


def kept_files(study):
    return {name: f"{RESULTS}/{file}" for name, file in study.kept.items()}


def table_outputs(study):
    """A study of no graph has no tables to join, and so writes its own LaTeX."""
    tex = {} if study.per_graph else {"tex": f"{TABLES}/{study.name}.tex"}
    return {"table": table_file(study), **tex}


def job_name(study):
    return f"{study.name}/{{graph}}" if study.per_graph else study.name


def batch_file(study, graph="{graph}", start="{start}", stop="{stop}"):
    folder = f"{graph}/{study.name}" if study.per_graph else study.name
    return f"{RESULTS}/replicates/{folder}/{start}-{stop}.parquet"


def batch_files(study, graph):
    section = (GRAPHS[graph] if study.per_graph else config)[study.name]
    return [batch_file(study, graph, batch.start, batch.stop) for batch in batches(section)]


def images(name):
    return [f"{IMAGES}/{name}.pdf", f"{IMAGES}/{name}.png"]


# Street maps


def await_map(graph):
    """Hold up the caller, an input function, until a download that is due has been tried."""
    if MAPS[graph].needs_download:
        checkpoints.download_map.get(graph=graph)


def available(graphs):
    """Leave out the graphs that have no map."""
    for graph in MAPS.keys() & graphs:
        await_map(graph)
    return [graph for graph in graphs if graph not in MAPS or MAPS[graph].file]


def download_attempts(graphs):
    """Whoever lists an attempt among their inputs has the download tried again on every run."""
    return [MAPS[g].attempt for g in graphs if g in MAPS and MAPS[g].needs_download]


def map_records(graphs):
    """A file that `keep_map` could remove waits for that job, by having these among its inputs."""
    return [MAP_RECORD.format(graph=graph) for graph in available(graphs) if graph in MAPS]


def report_on_maps():
    """A run whose every target belongs to another graph has nothing to say of a map."""
    targets = {job.wildcards.get("graph") for job in workflow.dag.targetjobs}
    for graph in MAPS.keys() & (config["run"] if None in targets else targets):
        for notice in MAPS[graph].notices():
            print(f"\n{notice}", file=sys.stderr)


# What this run makes


def graphs_with(study):
    """The graphs whose settings allow the study."""
    return [name for name in GRAPHS if study.measure is None or study.section in GRAPHS[name]]


def graphs_in(study):
    """Those of them that are run, and that a figure of the study would show."""
    return [
        name
        for name in config["run"]
        if name in graphs_with(study)
        and any(not f.per_graph or f.kind in GRAPHS[name]["figures"] for f in study.figures)
    ]


def is_wanted(study):
    """Whether the config asks for the study. One with no figure per graph must be illustrated."""
    asked = any(f.per_graph or f.kind in config["illustrations"] for f in study.figures)
    return asked and (not study.per_graph or bool(graphs_in(study)))


def is_run(study):
    return is_wanted(study) and (not study.per_graph or bool(available(graphs_in(study))))


def illustrations():
    return [kind for kind in config["illustrations"] if is_run(STUDY_OF[kind])]


def figures_of(graph, kinds):
    """An input function for one graph, so that the other graphs never wait for its map."""
    return lambda wildcards: [
        file for name in available([graph]) for kind in kinds for file in images(f"{name}_{kind}")
    ]


def all_tables(wildcards):
    names = [name for name, study in MEASURING.items() if is_run(study)] + ["graphs"]
    return expand(f"{TABLES}/{{name}}.{{kind}}", name=names, kind=["csv", "tex"])


def paper_figures():
    """The paper's own figures, by graph."""
    graphs = {graph: None for figure in FIGURES.values() for graph in figure.in_paper}
    return {g: [kind for kind, f in FIGURES.items() if g in f.in_paper] for g in graphs}


def call_arguments(call, wildcards):
    """The arguments of a call that come from the declaration, or from the graph's settings."""
    borrowed = {key: setting(section, key)(wildcards) for section, key in call.borrowed}
    return {**call.options, **borrowed}


# Rules for graphs


def graphs_of(*families):
    return [name for name, graph in GRAPHS.items() if graph["family"] in families]


def awaited_download(wildcards):
    await_map(wildcards.graph)
    return [] if MAPS[wildcards.graph].file else download_attempts([wildcards.graph])


def made_from_map(wildcards):
    """Every file and folder that shows something of a street graph."""
    graph = wildcards.graph
    studies = [study for study in MEASURING.values() if study.section in GRAPHS[graph]]
    tables = [study.name for study in studies] + ["graphs"]
    figures = [f for f in FIGURES.values() if f.per_graph or STUDY_OF[f.kind] in studies]
    own = [
        NETWORK,
        CALIBRATION,
        f"{RESULTS}/replicates/{graph}",
        f"{TABLES}/{graph}",
        *(file for s in MEASURING.values() if s.per_graph for file in kept_files(s).values()),
        *(file for figure in figures for file in images(figure.name)),
    ]
    joint = expand(f"{TABLES}/{{name}}.{{kind}}", name=tables, kind=["csv", "tex"])
    return [*expand(own, graph=graph), *joint, VERDICTS, REPORT, VERIFICATION]


# Rules that measure


def measurement_inputs(study, wildcards):
    files = {"network": NETWORK, "calibration": CALIBRATION}
    found = {name: files[name].format(**wildcards) for name in study.measure.takes if name in files}
    if study.rests_on:
        found["batches"] = batch_files(MEASURING[study.rests_on], wildcards.get("graph"))
    return found | {"own_file": own_file(study, wildcards)}


def measurement_outputs(study):
    if study.averages:
        return {"table": batch_file(study)}
    return kept_files(study) | table_outputs(study)


def own_file(study, wildcards):
    """The user's file that the study's section names, as a list of one or none."""
    files = own_files(GRAPHS[wildcards.graph] if study.per_graph else config)
    return [str(files[study.name])] if study.name in files else []


def measurement_code(study):
    fits = [ESTIMATORS[name].fit for name in taking_part(study.name)]
    return code("measure", study.measure.reference, *filter(None, fits), declarations=False)


def kernels_of(study):
    """Those of each package that the measurement imports."""
    folders = {Path(file).resolve().parent for file in measurement_code(study)}
    return [KERNELS.format(package=p) for p in COMPILERS if SOURCE / "graph_slope" / p in folders]


def measurement_arguments(study, wildcards):
    settings = GRAPHS[wildcards.graph] if study.per_graph else config
    offered = {
        "name": wildcards.get("graph"),
        "seed": config["seed"],
        "spread": settings.get("spread"),
        "estimators": taking_part(study.name),
    }
    taken = {name: offered[name] for name in study.measure.takes if name in offered}
    # Adding replicates adds batches, and must not rerun those that are done.
    unused = ("replicates", "batch") if study.averages else ()
    own = {key: value for key, value in settings.get(study.name, {}).items() if key not in unused}
    return taken | own | call_arguments(study.measure, wildcards)


def stream(study, wildcards):
    """The names from which a study's seed is derived."""
    return list(filter(None, [wildcards.get("graph"), study.stream])) if study.stream else []


def hidden_arguments(study, wildcards):
    """What a measurement depends on without being passed it. A change reruns the job."""
    estimators = [ESTIMATORS[name] for name in taking_part(study.name)]
    fits = [[estimator.fit, estimator.in_paper, *estimator.tunings] for estimator in estimators]
    return [*fits, *map(checksum, own_file(study, wildcards))]


# Rules that aggregate


def over_graphs(pattern, wildcards):
    """`pattern` for each graph that takes part in the study."""
    if graphs := available(graphs_in(MEASURING[wildcards.study])):
        return expand(pattern, graph=graphs, study=wildcards.study)
    raise WorkflowError(f"No graph that is run and has a map takes part in {wildcards.study!r}.")


def records_behind_table(wildcards):
    return map_records(
        [name for name in config["run"] if name in graphs_with(MEASURING[wildcards.study])]
    )


def batches_of(study, wildcards):
    return batch_files(study, wildcards.get("graph"))


# Rules that draw


def figure_inputs(figure, wildcards):
    study, graph = STUDY_OF[figure.kind], wildcards.get("graph")
    if graph is None and "network" in figure.draw.takes:
        if not (graphs := available(graphs_in(study))):
            raise WorkflowError(f"No graph that is run has the section {study.name!r}.")
        graph = graphs[0]
    table = table_file(study) if graph else joint_table(study)
    files = {"network": NETWORK, "weights": CALIBRATION, "table": table, **kept_files(study)}
    return {name: files[name].format(graph=graph) for name in figure.draw.takes if name in files}


# The verdicts and the report


def evidence(wildcards):
    """The files behind the verdicts, by study and graph. A graph with no map has none."""

    def files(study, graph):
        if not available([graph]):
            return []
        return batch_files(study, graph) if study.averages else [table_file(study, graph)]

    return {
        name: {g: files(study, g) for g in (graphs_in(study) if study.per_graph else [""])}
        for name, study in MEASURING.items()
        if study.judged and is_wanted(study)
    }


def evidence_files(wildcards):
    groups = evidence(wildcards).values()
    return [file for graphs in groups for files in graphs.values() for file in files]


def report_entries():
    """Every figure of this run."""
    figures = {graph: GRAPHS[graph]["figures"] for graph in available(config["run"])}
    return list(entries(figures, illustrations()))


def report_inputs(wildcards):
    shown = report_entries()
    tables = {f"{RESULTS}/{entry.table}" for entry in shown if entry.table}
    return [f"{IMAGES}/{entry.name}.png" for entry in shown] + sorted(tables)


def provenance(wildcards):
    run = available(config["run"])
    omitted = [graph for graph in config["run"] if graph not in run]
    overrides = workflow.config_settings.overwrite_config
    return {
        "commit": commit(ROOT),
        "seed": config["seed"],
        "omitted": omitted,
        "maps": [graph for graph in run if graph in MAPS],
        "recipe": vars(recipe(ROOT, config, overrides, omitted)),
    }


# Verifying


def verified_tables(wildcards):
    studies = [study for study in MEASURING.values() if study.verified and is_run(study)]
    return [*map(joint_table, studies), f"{TABLES}/graphs.csv", VERDICTS]


def recorded_tables(wildcards):
    """Refuse to replace the paper's record with that of a lesser run."""
    if config["output"] and Path(config["expected"]).resolve() == ROOT / "resources" / "expected":
        raise WorkflowError("To record a run that has its own `output`, set `expected` too.")
    if missing := set(config["run"]) - set(available(config["run"])):
        raise WorkflowError(f"Nothing was recorded: there is no map of {', '.join(missing)}.")
    return verified_tables(wildcards)
