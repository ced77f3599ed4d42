rule fit_real_data:
    """Denoise the measured data that the dependencies ship."""
    input:
        kernels=KERNELS,
        code=code("fit_real_data"),
    output:
        networks=expand(f"{RESULTS}/fits/real_data/{{name}}.npz", name=DATA_SETS),
        nodes=expand(f"{RESULTS}/fits/real_data/{{name}}.csv", name=DATA_SETS),
        csv=f"{TABLES}/real_data.csv",
        tex=f"{TABLES}/real_data.tex",
    log:
        f"{LOGS}/fit_real_data.log",
    priority: 15
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=5,
    params:
        names=DATA_SETS,
    script:
        "../scripts/fit_real_data.py"


rule plot_real_data:
    """Draw those data beside their fits."""
    input:
        networks=rules.fit_real_data.output.networks,
        nodes=rules.fit_real_data.output.nodes,
        table=rules.fit_real_data.output.csv,
        code=code("plot_measured"),
    output:
        figure("real_data"),
    log:
        f"{LOGS}/plot_real_data.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=2,
    script:
        "../scripts/plot_measured.py"


rule fit_signal:
    """Denoise a user's signal file."""
    input:
        network=NETWORK,
        file=own_file("signal"),
        kernels=KERNELS,
        code=code("fit_signal"),
    output:
        network=f"{SIGNAL_FIT}.npz",
        nodes=f"{SIGNAL_FIT}.csv",
        table=f"{TABLES}/{{graph}}/signal.csv",
    log:
        f"{LOGS}/fit_signal/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("signal"),
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        options=setting("signal"),
        checksum=own_checksum("signal"),
    script:
        "../scripts/fit_signal.py"


rule plot_signal:
    """Draw that signal beside its fit."""
    input:
        networks=[rules.fit_signal.output.network],
        nodes=[rules.fit_signal.output.nodes],
        table=rules.fit_signal.output.table,
        code=code("plot_measured"),
    output:
        figure("{graph}_signal"),
    log:
        f"{LOGS}/plot_signal/{{graph}}.log",
    wildcard_constraints:
        graph=graphs_with("signal"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=2,
    script:
        "../scripts/plot_measured.py"
