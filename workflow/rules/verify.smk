# Neither rule has an output, so each runs whenever it is asked for.


rule verify:
    """Compare this run's tables with the recorded ones, and fail if any differs."""
    input:
        download_attempts(config["run"]),
        tables=verified_tables,
    log:
        job=f"{LOGS}/verify.log",
        cells=VERIFICATION,  # Unlike an output, a log outlives a failure.
    localrule: True
    resources:
        mem_mb=500,
        runtime=2,
    params:
        config=lambda wildcards: config,
        expected=config["expected"],
    run:
        run_script("verify", input, output, params, wildcards, log)


rule record:
    """Make this run's tables the recorded ones."""
    input:
        tables=recorded_tables,
    log:
        f"{LOGS}/record.log",
    localrule: True
    resources:
        mem_mb=500,
        runtime=2,
    params:
        config=lambda wildcards: config,
        expected=config["expected"],
    run:
        run_script("record", input, output, params, wildcards, log)
