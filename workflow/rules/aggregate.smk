# From batches to each graph's table, and from those to the tables of all graphs.


for study in (study for study in MEASURING.values() if study.averages):

    rule:
        name:
            f"average_{study.name}"
        input:
            batches=partial(batches_of, study),
            code=code("average"),
        output:
            **table_outputs(study),
        log:
            f"{LOGS}/average/{job_name(study)}.log",
        wildcard_constraints:
            graph=one_of(graphs_with(study)),
        resources:
            mem_mb=500,
            runtime=2,
        params:
            by=study.keys,
            averages=study.averages,
            caption="" if study.per_graph else study.caption,
        run:
            run_script("average", input, output, params, wildcards, log)


rule join_tables:
    """Join the graphs' tables of one study, as CSV and LaTeX."""
    input:
        tables=partial(over_graphs, f"{TABLES}/{{graph}}/{{study}}.csv"),
        networks=partial(over_graphs, NETWORK),
        records=records_behind_table,
        code=code("join_tables"),
    output:
        csv=f"{TABLES}/{{study}}.csv",
        tex=f"{TABLES}/{{study}}.tex",
    log:
        f"{LOGS}/join_tables/{{study}}.log",
    wildcard_constraints:
        study=one_of(name for name, study in MEASURING.items() if study.per_graph),
    resources:
        mem_mb=500,
        runtime=2,
    params:
        caption=lambda wildcards: MEASURING[wildcards.study].caption,
    run:
        run_script("join_tables", input, output, params, wildcards, log)


rule describe_graphs:
    """List each graph's size, origin and checksum."""
    input:
        networks=lambda wildcards: expand(NETWORK, graph=available(config["run"])),
        records=lambda wildcards: map_records(config["run"]),
        code=code("describe_graphs"),
    output:
        csv=f"{TABLES}/graphs.csv",
        tex=f"{TABLES}/graphs.tex",
    log:
        f"{LOGS}/describe_graphs.log",
    resources:
        mem_mb=500,
        runtime=2,
    run:
        run_script("describe_graphs", input, output, params, wildcards, log)
