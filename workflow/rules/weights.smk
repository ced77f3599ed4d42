rule compute_weights:
    """Compute ρ and the three weight sequences."""
    input:
        network=NETWORK,
        code=code("compute_weights"),
    output:
        CALIBRATION,
    log:
        f"{LOGS}/compute_weights/{{graph}}.log",
    priority: 20
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        seed=config["seed"],
        draws=setting("monte_carlo_draws"),
        versions=VERSIONS,
    script:
        "../scripts/compute_weights.py"
