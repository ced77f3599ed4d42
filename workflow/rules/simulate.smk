# The measurements: a rule for each study, made from its declaration.


def measurement_inputs(study, wildcards):
    files = {"network": NETWORK, "calibration": CALIBRATION}
    found = {name: files[name].format(**wildcards) for name in study.measure.takes if name in files}
    if study.rests_on:
        found["batches"] = batch_files(MEASURING[study.rests_on], wildcards.get("graph"))
    return found | {"own_file": own_file(study, wildcards)}


def own_file(study, wildcards):
    """The user's file that the study's section names, as a list of one or none."""
    files = own_files(GRAPHS[wildcards.graph] if study.per_graph else config)
    return [str(files[study.name])] if study.name in files else []


def measurement_code(study, script):
    fits = [ESTIMATORS[name].fit for name in taking_part(study.name)]
    return code(script, study.measure.reference, *filter(None, fits), declarations=False)


def measurement_arguments(study, wildcards):
    settings = GRAPHS[wildcards.graph] if study.per_graph else config
    offered = {
        "name": wildcards.get("graph"),
        "seed": config["seed"],
        "spread": settings.get("spread"),
        "estimators": taking_part(study.name),
    }
    taken = {name: offered[name] for name in study.measure.takes if name in offered}
    # Adding replicates adds batches, and must not rerun those that are done.
    unused = ("replicates", "batch") if study.averages else ()
    own = {key: value for key, value in settings.get(study.name, {}).items() if key not in unused}
    return taken | own | call_arguments(study.measure, wildcards)


def stream(study, wildcards):
    """The names from which a study's seed is derived."""
    return list(filter(None, [wildcards.get("graph"), study.stream])) if study.stream else []


def hidden_arguments(study, wildcards):
    """What a measurement depends on without being passed it. A change reruns the job."""
    estimators = [ESTIMATORS[name] for name in taking_part(study.name)]
    fits = [[estimator.fit, *estimator.tunings] for estimator in estimators]
    return [*fits, *map(checksum, own_file(study, wildcards))]


rule compile_kernels:
    """Compile the solvers once, so that the jobs below find them in the cache."""
    input:
        code=code("compile_kernels"),
    output:
        touch(KERNELS),
    log:
        f"{LOGS}/compile_kernels.log",
    priority: 50
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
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
            kernels=KERNELS,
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
        script:
            "../scripts/sweep.py"


# A whole table: of one graph, or of a study that has no graph of the config's.
for study in (study for study in MEASURING.values() if not study.averages):

    rule:
        name:
            f"measure_{study.name}"
        input:
            unpack(partial(measurement_inputs, study)),
            kernels=KERNELS,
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
            caption="" if study.per_graph else study.caption,
        script:
            "../scripts/measure.py"
