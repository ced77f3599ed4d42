# The verdicts, and the page that presents them.

TEMPLATES = [
    ROOT / "workflow" / "report" / name for name in ("page.html", "parts.html", "style.css")
]
SUMMARIES = [figure.summary_reference for figure in FIGURES.values() if figure.summary]
DECLARATIONS = [module_file(f"reproduction.studies.{name}") for name in STUDIES]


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
    resources:
        mem_mb=800,
        runtime=5,
    params:
        files=evidence,
        map_sigmas={g: GRAPHS[g]["infection"]["sigma"] for g in graphs_in(MEASURING["infection"])},
    run:
        run_script("judge_claims", input, output, params, wildcards, log)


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
    resources:
        mem_mb=800,
        runtime=5,
    params:
        entries=lambda wildcards: [vars(entry) for entry in report_entries()],
        folders=lambda wildcards: {"figures": IMAGES, "results": RESULTS},
        provenance=provenance,
    run:
        run_script("write_report", input, output, params, wildcards, log)
