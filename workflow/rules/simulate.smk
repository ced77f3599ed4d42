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
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        function=lambda wildcards: COMPILERS[wildcards.package],
        versions=VERSIONS,
    run:
        run_script("compile_kernels", input, output, params, wildcards, log)


# A sweep fits one batch of replicates. Any other study is measured whole.
for study in MEASURING.values():
    verb = "sweep" if study.averages else "measure"
    batch = "_{start}-{stop}" if study.averages else ""

    rule:
        name:
            f"{verb}_{study.name}"
        input:
            unpack(partial(measurement_inputs, study)),
            kernels=kernels_of(study),
            code=measurement_code(study),
        output:
            **measurement_outputs(study),
        log:
            f"{LOGS}/{verb}/{job_name(study)}{batch}.log",
        wildcard_constraints:
            graph=one_of(graphs_with(study)),
        priority: 15 if study.averages else 10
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
        run:
            run_script("measure", input, output, params, wildcards, log)
