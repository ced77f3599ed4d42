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


rule sweep_noise:
    """Fit a batch of infections at every noise level, under every tuning."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        kernels=KERNELS,
        code=code("sweep_noise"),
    output:
        batch_file("noise"),
    log:
        f"{LOGS}/sweep_noise/{{graph}}_{{start}}-{{stop}}.log",
    wildcard_constraints:
        graph=graphs_with("noise"),
    priority: 15
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        seed=config["seed"],
        protocol=protocol("noise"),
        spread=setting("spread"),
    script:
        "../scripts/sweep_noise.py"


rule sweep_tuning:
    """Fit a batch of infections along a path of α."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        kernels=KERNELS,
        code=code("sweep_tuning"),
    output:
        batch_file("tuning"),
    log:
        f"{LOGS}/sweep_tuning/{{graph}}_{{start}}-{{stop}}.log",
    wildcard_constraints:
        graph=graphs_with("tuning"),
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        seed=config["seed"],
        protocol=protocol("tuning"),
        spread=setting("spread"),
    script:
        "../scripts/sweep_tuning.py"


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
        protocol=setting("{experiment}"),
        spread=setting("spread"),
    script:
        "../scripts/fit_example.py"
