from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.example import fit_example
from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network

with logged(snakemake.log[0]):
    signals, scores = fit_example(
        snakemake.wildcards.graph,
        Network.load(snakemake.input.network),
        Calibration.load(snakemake.input.calibration) if snakemake.input.calibration else None,
        snakemake.params.spread,
        snakemake.params.seed,
        **snakemake.params.protocol,
    )
    write_table(signals, snakemake.output.signals)
    write_table(scores, snakemake.output.scores)
