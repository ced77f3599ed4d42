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


rule sweep_sparsity:
    """Fit a batch of replicates of the paper's random sparse signals."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        kernels=KERNELS,
        code=code("sweep_sparsity"),
    output:
        batch_file("sparsity"),
    log:
        f"{LOGS}/sweep_sparsity/{{graph}}_{{start}}-{{stop}}.log",
    wildcard_constraints:
        graph=graphs_with("sparsity"),
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        seed=config["seed"],
        protocol=protocol("sparsity"),
    script:
        "../scripts/sweep_sparsity.py"


rule sweep_infections:
    """Fit a batch of infections: at every noise level, or along a path of α."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        kernels=KERNELS,
        code=code("sweep_infections"),
    output:
        batch_file("{experiment}"),
    log:
        f"{LOGS}/sweep_infections/{{graph}}_{{experiment}}_{{start}}-{{stop}}.log",
    wildcard_constraints:
        experiment="noise|tuning|debiasing",
    priority: 15
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        seed=config["seed"],
        protocol=protocol("{experiment}"),
        spread=setting("spread"),
    script:
        "../scripts/sweep_infections.py"


rule sweep_measurements:
    """Recover a batch of infections from random measurements."""
    input:
        network=NETWORK,
        kernels=KERNELS,
        code=code("sweep_measurements"),
    output:
        batch_file("regression"),
    log:
        f"{LOGS}/sweep_measurements/{{graph}}_{{start}}-{{stop}}.log",
    wildcard_constraints:
        graph=graphs_with("regression"),
    priority: 15
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        seed=config["seed"],
        protocol=protocol("regression"),
        spread=setting("spread"),
    script:
        "../scripts/sweep_measurements.py"


rule fit_example:
    """Fit one draw, and keep its signals."""
    input:
        network=NETWORK,
        calibration=branch(lambda wildcards: wildcards.experiment == "example", then=CALIBRATION),
        kernels=KERNELS,
        code=code("fit_example"),
    output:
        signals=f"{RESULTS}/replicates/{{graph}}/{{experiment}}.parquet",
        scores=f"{TABLES}/{{graph}}/{{experiment}}.csv",
    log:
        f"{LOGS}/fit_example/{{graph}}_{{experiment}}.log",
    wildcard_constraints:
        experiment="example|infection",
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        seed=config["seed"],
        protocol=protocol("{experiment}"),
        spread=setting("spread"),
    script:
        "../scripts/fit_example.py"
