# The verdicts, and the page that presents them.

TEMPLATES = [
    ROOT / "workflow" / "report" / name for name in ("page.html", "parts.html", "style.css")
]
SUMMARIES = [figure.summary_reference for figure in FIGURES.values() if figure.summary]
DECLARATIONS = [module_file(f"reproduction.studies.{name}") for name in STUDIES]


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


rule judge_claims:
    """Give each claim its verdict."""
    input:
        evidence=evidence_files,
        records=lambda wildcards: map_records(config["run"]),
        code=code("judge_claims"),
    output:
        report(VERDICTS, "../report/claims.rst", "Verdicts", labels={"title": "All claims"}),
    log:
        f"{LOGS}/judge_claims.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        files=evidence,
        map_sigmas={g: GRAPHS[g]["infection"]["sigma"] for g in graphs_in(MEASURING["infection"])},
    script:
        "../scripts/judge_claims.py"


rule write_report:
    """Put the verdicts, the figures and their provenance on one page."""
    input:
        shown=report_inputs,
        claims=VERDICTS,
        graphs=f"{TABLES}/graphs.csv",
        templates=[os.path.relpath(file) for file in TEMPLATES],
        code=code("write_report", *SUMMARIES),
        declarations=[os.path.relpath(file) for file in DECLARATIONS],
    output:
        REPORT,
    log:
        f"{LOGS}/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        entries=lambda wildcards: [vars(entry) for entry in report_entries()],
        folders=lambda wildcards: {"figures": IMAGES, "results": RESULTS},
        provenance=provenance,
    script:
        "../scripts/write_report.py"
