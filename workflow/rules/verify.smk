# Neither rule has an output, so each runs whenever it is asked for.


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


rule verify:
    """Compare this run's tables with the recorded ones, and fail if any differs."""
    input:
        download_attempts(config["run"]),
        tables=verified_tables,
    log:
        job=f"{LOGS}/verify.log",
        cells=VERIFICATION,  # Unlike an output, a log outlives a failure.
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        config=lambda wildcards: config,
        expected=config["expected"],
    script:
        "../scripts/verify.py"


rule record:
    """Make this run's tables the recorded ones."""
    input:
        tables=recorded_tables,
    log:
        f"{LOGS}/record.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        config=lambda wildcards: config,
        expected=config["expected"],
    script:
        "../scripts/record.py"
