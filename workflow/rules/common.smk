# What the rules use to find their inputs and parameters.


def code(script):
    """A script and all the source it imports. As inputs, they rerun a job when they are edited."""
    files = source_files(ROOT / "workflow" / "scripts" / f"{script}.py")
    return [os.path.relpath(file) for file in files]


def setting(*keys):
    """A parameter from one graph's settings, so that changing it reruns that graph alone.

    A key may name a wildcard, as in "{experiment}". A last key that is absent gives None.
    """

    def look_up(wildcards):
        value = GRAPHS[wildcards.graph]
        for key in keys:
            value = value.get(key.format(**wildcards))
        return value

    return look_up


def protocol(experiment):
    """An experiment's settings, without those that only decide which batches there are."""
    return lambda wildcards: {
        key: value
        for key, value in setting(experiment)(wildcards).items()
        if key not in ("replicates", "batch")
    }


def study_protocol(wildcards):
    """A study's own settings, with those that it borrows from the graph's other sections."""
    graph = GRAPHS[wildcards.graph]
    borrowed = {}
    if wildcards.experiment == "audit":
        borrowed = {key: graph["sparsity"][key] for key in ("sigma", "amplitude")}
    elif wildcards.experiment == "convergence":
        borrowed = {"spread": graph["spread"]}
    return graph[wildcards.experiment] | borrowed


def own_file(section):
    """An input function: the file that a section of a graph's settings names."""
    return lambda wildcards: os.path.expanduser(setting(section, "path")(wildcards))


def own_checksum(section):
    # Snakemake ignores a change in a parameter that is computed from the job's `input`.
    return lambda wildcards: checksum(own_file(section)(wildcards))


def graphs_of(family):
    return [name for name, graph in GRAPHS.items() if graph["family"] == family]


def graphs_with(section):
    """A wildcard constraint: the graphs whose settings have this section."""
    return one_of(name for name, graph in GRAPHS.items() if section in graph)


def one_of(names):
    return "|".join(names) or "(?!)"


def figure(name):
    return [f"{FIGURES}/{name}.{extension}" for extension in FORMATS]


def batch_file(experiment, graph="{graph}", start="{start}", stop="{stop}"):
    return f"{RESULTS}/replicates/{graph}/{experiment}/{start}-{stop}.parquet"


def batch_files(wildcards):
    return [
        batch_file(wildcards.experiment, wildcards.graph, batch.start, batch.stop)
        for batch in batches(GRAPHS[wildcards.graph][wildcards.experiment])
    ]


def graphs_in(experiment):
    """The graphs of this run that have a figure of the experiment, or take part in the study."""
    if experiment in STUDIES.values():
        return [name for name in config["run"] if experiment in GRAPHS[name]]
    return [
        name
        for name in config["run"]
        if experiment in (FIGURE_SECTIONS[kind] for kind in GRAPHS[name]["figures"])
    ]


def wanted(experiments):
    """Leave out the studies whose figure is not among the illustrations."""
    unwanted = [STUDIES[name] for name in STUDIES if name not in config["illustrations"]]
    return [name for name in experiments if name not in unwanted]


def await_map(graph):
    """Hold up the caller, an input function, until a download that is due has been tried."""
    if MAPS[graph].needs_download:
        checkpoints.download_map.get(graph=graph)
    return []


def available(graphs):
    """Leave out the graphs that have no map."""
    for graph in MAPS.keys() & graphs:
        await_map(graph)
        if MAPS[graph].file is None:
            OMITTED.add(graph)
    return [graph for graph in graphs if graph not in OMITTED]


def over_graphs(pattern):
    """An input function: `pattern` for each available graph that takes part in the experiment."""
    return lambda wildcards: expand(
        pattern, graph=available(graphs_in(wildcards.experiment)), **wildcards
    )


def of_first_graph(pattern):
    """An input function: `pattern` for the first available graph that takes part."""

    def file(wildcards):
        if files := over_graphs(pattern)(wildcards):
            return files[0]
        raise WorkflowError(f"No graph that is run has the section {wildcards.experiment!r}.")

    return file


def download_attempts(graphs):
    """Whoever lists an attempt among their inputs has the download tried again on every run."""
    return [MAPS[g].attempt for g in graphs if g in MAPS and MAPS[g].needs_download]


def map_records(graphs):
    return [MAP_RECORD.format(graph=graph) for graph in graphs if graph in MAPS]


def records_behind_table(wildcards):
    """A joint table waits for each `record_map` job that could remove it."""
    return map_records(name for name in config["run"] if wildcards.experiment in GRAPHS[name])


def map_input(wildcards):
    await_map(wildcards.graph)
    file = MAPS[wildcards.graph].file
    return download_attempts([wildcards.graph]) if file is None else str(file)


def made_from_map(wildcards):
    """Every file and folder that shows something of a street graph."""
    graph = wildcards.graph
    tables = [name for name in EXPERIMENTS if name in GRAPHS[graph]] + ["graphs"]
    return [
        NETWORK.format(graph=graph),
        CALIBRATION.format(graph=graph),
        f"{RESULTS}/replicates/{graph}",
        *(f"{SIGNAL_FIT.format(graph=graph)}.{kind}" for kind in ("csv", "npz")),
        f"{TABLES}/{graph}",
        *(f"{TABLES}/{name}.{kind}" for name in tables for kind in ("csv", "tex")),
        *(file for kind in FIGURE_SECTIONS for file in figure(f"{graph}_{kind}")),
        *(file for name in STUDIES if STUDIES[name] in tables for file in figure(name)),
        VERDICTS,
        REPORT,
        VERIFICATION,
    ]


def report_missing_maps():
    for graph in sorted(OMITTED):
        print(f"\n{MAPS[graph].notice()}", file=sys.stderr)


def figures_of(graph, kinds):
    """An input function for one graph, so that the other graphs never wait for its map."""
    return lambda wildcards: [
        file for name in available([graph]) for kind in kinds for file in figure(f"{name}_{kind}")
    ]


def illustrations():
    """The figures that belong to no one graph, less the studies that have no graph to show."""
    return [
        name
        for name in config["illustrations"]
        if name not in STUDY_SECTIONS or available(graphs_in(STUDY_SECTIONS[name]))
    ]


def illustration_files(wildcards):
    return [file for name in illustrations() for file in figure(name)]


def table_names():
    return [name for name in wanted(EXPERIMENTS) if available(graphs_in(name))] + ["graphs"]


def all_tables(wildcards):
    return expand(f"{TABLES}/{{name}}.{{kind}}", name=table_names(), kind=["csv", "tex"])
