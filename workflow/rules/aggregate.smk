rule summarise_sweep:
    """Average one graph's replicates."""
    input:
        batches=batch_files,
        code=code("summarise_sweep"),
    output:
        f"{TABLES}/{{graph}}/{{experiment}}.csv",
    log:
        f"{LOGS}/summarise_sweep/{{graph}}_{{experiment}}.log",
    wildcard_constraints:
        experiment=one_of(SWEEPS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/summarise_sweep.py"


rule join_tables:
    """Join the graphs' tables of one experiment, as CSV and LaTeX."""
    input:
        tables=over_graphs(f"{TABLES}/{{graph}}/{{experiment}}.csv"),
        networks=over_graphs(NETWORK),
        records=records_behind_table,
        code=code("join_tables"),
    output:
        csv=f"{TABLES}/{{experiment}}.csv",
        tex=f"{TABLES}/{{experiment}}.tex",
    log:
        f"{LOGS}/join_tables/{{experiment}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/join_tables.py"


rule describe_graphs:
    """List each graph's size, origin and checksum."""
    input:
        networks=lambda wildcards: expand(NETWORK, graph=available(config["run"])),
        records=map_records(config["run"]),
        code=code("describe_graphs"),
    output:
        csv=f"{TABLES}/graphs.csv",
        tex=f"{TABLES}/graphs.tex",
    log:
        f"{LOGS}/describe_graphs.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/describe_graphs.py"
