# The measurements: a rule for each study, made from its declaration.


rule compile_kernels:
    """Compile a package's kernels once, so that the jobs below find them in the cache."""
    input:
        lambda wildcards: expand(KERNELS, package={"solvers"} - {wildcards.package}),
        code=lambda wildcards: code("compile_kernels", COMPILERS[wildcards.package]),
    output:
        touch(KERNELS),
    log:
        f"{LOGS}/compile_kernels/{{package}}.log",
    wildcard_constraints:
        package=one_of(COMPILERS),
    priority: 50
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        function=lambda wildcards: COMPILERS[wildcards.package],
        versions=VERSIONS,
    script:
        "../scripts/compile_kernels.py"


# A batch of replicates.
for study in (study for study in MEASURING.values() if study.averages):

    rule:
        name:
            f"sweep_{study.name}"
        input:
            unpack(partial(measurement_inputs, study)),
            kernels=kernels_of(study),
            code=measurement_code(study, "sweep"),
        output:
            batch_file(study),
        log:
            f"{LOGS}/sweep/{job_name(study)}_{{start}}-{{stop}}.log",
        wildcard_constraints:
            graph=one_of(graphs_with(study)),
        priority: 15
        conda:
            ENVIRONMENT
        resources:
            mem_mb=1000,
            runtime=15,
        params:
            function=study.measure.reference,
            arguments=partial(measurement_arguments, study),
            stream=partial(stream, study),
            depends_on=partial(hidden_arguments, study),
            versions=VERSIONS,
        script:
            "../scripts/sweep.py"


# A whole table: of one graph, or of a study that has no graph of the config's.
for study in (study for study in MEASURING.values() if not study.averages):

    rule:
        name:
            f"measure_{study.name}"
        input:
            unpack(partial(measurement_inputs, study)),
            kernels=kernels_of(study),
            code=measurement_code(study, "measure"),
        output:
            **kept_files(study),
            **table_outputs(study),
        log:
            f"{LOGS}/measure/{job_name(study)}.log",
        wildcard_constraints:
            graph=one_of(graphs_with(study)),
        priority: 10
        conda:
            ENVIRONMENT
        resources:
            mem_mb=1000,
            runtime=15,
        params:
            function=study.measure.reference,
            arguments=partial(measurement_arguments, study),
            stream=partial(stream, study),
            depends_on=partial(hidden_arguments, study),
            versions=VERSIONS,
            caption="" if study.per_graph else study.caption,
        script:
            "../scripts/measure.py"
