# What goes into the verdicts, the two reports and the record.

# Snakemake does not resolve the caption of a file that an input function returns.
RESOLVED_CAPTIONS = workflow.current_basedir.join("../report")


def evidence(wildcards):
    """The files behind the verdicts, by experiment and graph. A graph with no map has none."""

    def files(experiment, graph):
        if not available([graph]):
            return []
        if experiment in STUDIES.values():
            return [f"{TABLES}/{graph}/{experiment}.csv"]
        return batch_files(SimpleNamespace(graph=graph, experiment=experiment))

    found = {
        experiment: {graph: files(experiment, graph) for graph in graphs_in(experiment)}
        for experiment in wanted(["bound", "event", "sparsity", "noise", "tuning"])
    }
    if wanted(["rho"]):
        found["rho"] = {"": [f"{TABLES}/rho.csv"]}
    return found


def evidence_files(wildcards):
    # A job that does not wait for the downloads would rerun each time that one fails again.
    available(config["run"])
    groups = evidence(wildcards).values()
    return [file for graphs in groups for files in graphs.values() for file in files]


def report_entries():
    """Every figure of this run."""
    figures = {graph: GRAPHS[graph]["figures"] for graph in available(config["run"])}
    return list(entries(CONTENTS, figures, illustrations()))


def captioned(file, kind, section, title):
    """Mark a file for `snakemake --report`, with the caption that report.html gives it."""
    caption = RESOLVED_CAPTIONS.join(f"{kind}.rst")
    return report(file, caption=caption, category=section, labels={"title": title})


def report_inputs(wildcards):
    files = []
    for entry in report_entries():
        image = f"{FIGURES}/{entry.name}.png"
        files += [captioned(image, entry.kind, entry.section, entry.title)]
        files += [f"{CAPTIONS}/{entry.kind}.rst"]
        files += [f"{RESULTS}/{entry.table}"] if entry.table else []
    return files


def provenance(wildcards):
    """The options repeat this run's: without its paris_source, a rebuild would drop Paris."""
    options = ["--cores", "8"]
    if files := workflow.config_settings.configfiles:
        options += ["--configfile", *map(os.path.relpath, files)]
    if pairs := workflow.config_settings.config_args:
        options += ["--config", *pairs]
    # The servers change no result, and may be private.
    shown = {key: value for key, value in config.items() if key != "osm"}
    shown["graphs"] = {graph: GRAPHS[graph] for graph in config["run"]}
    return {
        "commit": commit(ROOT),
        "seed": config["seed"],
        "options": shlex.join(options),
        "omitted": [graph for graph in config["run"] if not available([graph])],
        "config": yaml.safe_dump(json.loads(json.dumps(shown)), default_flow_style=None),
    }


def verified_tables(wildcards):
    names = [*table_names(), "claims"]
    names += [STUDIES.get(n, n) for n in ("theory_rho", "real_data") if n in illustrations()]
    return [f"{TABLES}/{name}.csv" for name in names if name != "convergence"]


def recorded_tables(wildcards):
    """Refuse to replace the paper's record with that of a lesser run."""
    if config["output"] and Path(config["expected"]).resolve() == ROOT / "resources" / "expected":
        raise WorkflowError("To record a run that has its own `output`, set `expected` too.")
    if missing := set(config["run"]) - set(available(config["run"])):
        raise WorkflowError(f"Nothing was recorded: there is no map of {', '.join(missing)}.")
    return verified_tables(wildcards)
