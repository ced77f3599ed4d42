rule measure_graph:
    """Test the theorem, audit the notebook or follow the solvers, on one graph."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        kernels=KERNELS,
        code=code("measure_graph"),
    output:
        f"{TABLES}/{{graph}}/{{experiment}}.csv",
    log:
        f"{LOGS}/measure_graph/{{graph}}_{{experiment}}.log",
    wildcard_constraints:
        experiment=one_of(MEASUREMENTS),
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=10,
    params:
        seed=config["seed"],
        protocol=study_protocol,
    script:
        "../scripts/measure_graph.py"


rule measure_rho:
    """Compute ρ on growing graphs of six families."""
    input:
        kernels=KERNELS,
        code=code("measure_rho"),
    output:
        csv=f"{TABLES}/rho.csv",
        tex=f"{TABLES}/rho.tex",
    log:
        f"{LOGS}/measure_rho.log",
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=10,
    params:
        largest=config["rho"],
    script:
        "../scripts/measure_rho.py"


rule plot_study:
    """Draw a study's table, which holds all its graphs."""
    input:
        table=lambda wildcards: f"{TABLES}/{STUDIES[wildcards.study]}.csv",
        code=code("plot_study"),
    output:
        figure("{study}"),
    log:
        f"{LOGS}/plot_study/{{study}}.log",
    wildcard_constraints:
        study=one_of(name for name in STUDIES if name not in SWEEPS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_study.py"


rule plot_sweep:
    """Draw the refits, or the regressions, on one graph."""
    input:
        network=of_first_graph(NETWORK),
        table=of_first_graph(f"{TABLES}/{{graph}}/{{experiment}}.csv"),
        code=code("plot_sweep"),
    output:
        figure("{experiment}"),
    log:
        f"{LOGS}/plot_sweep/{{experiment}}.log",
    wildcard_constraints:
        experiment="debiasing|regression",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_sweep.py"
