rule plot_graph:
    """Draw a graph."""
    input:
        network=NETWORK,
        code=code("plot_graph"),
    output:
        figure("{graph}_graph"),
    log:
        f"{LOGS}/plot_graph/{{graph}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        clique=setting("options", "size"),
    script:
        "../scripts/plot_graph.py"


rule plot_weights:
    """Draw the three weight sequences, at the sparsity sweep's σ."""
    input:
        network=NETWORK,
        calibration=CALIBRATION,
        code=code("plot_weights"),
    output:
        figure("{graph}_weights"),
    log:
        f"{LOGS}/plot_weights/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("sparsity"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    params:
        sigma=setting("sparsity", "sigma"),
    script:
        "../scripts/plot_weights.py"


rule plot_sparsity:
    """Draw MSE, FDR and TDR against the true number of jumps."""
    input:
        network=NETWORK,
        table=f"{TABLES}/{{graph}}/sparsity.csv",
        code=code("plot_sparsity"),
    output:
        mse=figure("{graph}_mse"),
        fdr=figure("{graph}_fdr"),
        tdr=figure("{graph}_tdr"),
    log:
        f"{LOGS}/plot_sparsity/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("sparsity"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_sparsity.py"


rule plot_noise:
    """Draw MSE, FDR and TDR against σ."""
    input:
        network=NETWORK,
        table=f"{TABLES}/{{graph}}/noise.csv",
        code=code("plot_noise"),
    output:
        figure("{graph}_noise"),
    log:
        f"{LOGS}/plot_noise/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("noise"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_noise.py"


rule plot_tuning:
    """Draw MSE against α, and TDR against FDR."""
    input:
        network=NETWORK,
        table=f"{TABLES}/{{graph}}/tuning.csv",
        code=code("plot_tuning"),
    output:
        figure("{graph}_tuning"),
    log:
        f"{LOGS}/plot_tuning/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("tuning"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_tuning.py"


rule plot_example:
    """Draw the truth, the data and the fits: as curves, images or maps."""
    input:
        network=NETWORK,
        signals=rules.fit_example.output.signals,
        scores=rules.fit_example.output.scores,
        code=code("plot_example"),
    output:
        figure("{graph}_{experiment}"),
    log:
        f"{LOGS}/plot_example/{{graph}}_{{experiment}}.log",
    wildcard_constraints:
        experiment="example|infection",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=2,
    script:
        "../scripts/plot_example.py"


rule plot_thresholding:
    """Draw soft-thresholding beside the sorted-ℓ1 prox."""
    input:
        code=code("plot_thresholding"),
    output:
        figure("thresholding"),
    log:
        f"{LOGS}/plot_thresholding.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=2,
    script:
        "../scripts/plot_thresholding.py"
