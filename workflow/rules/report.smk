rule judge_claims:
    """Give each claim its verdict."""
    input:
        evidence=evidence_files,
        records=map_records(config["run"]),
        code=code("judge_claims"),
    output:
        captioned(VERDICTS, "claims", "Verdicts", "All claims"),
    log:
        f"{LOGS}/judge_claims.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        files=evidence,
        map_sigmas={g: GRAPHS[g]["infection"]["sigma"] for g in graphs_in("infection")},
    script:
        "../scripts/judge_claims.py"


rule write_report:
    """Put the verdicts, the figures and their provenance on one page."""
    input:
        shown=report_inputs,
        claims=VERDICTS,
        graphs=f"{TABLES}/graphs.csv",
        template=f"{CAPTIONS}/page.html",
        introduction=f"{CAPTIONS}/workflow.rst",
        code=code("write_report"),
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
        folders=lambda wildcards: {"figures": FIGURES, "results": RESULTS, "captions": CAPTIONS},
        provenance=provenance,
    script:
        "../scripts/write_report.py"
