from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.simulation.calibration import Calibration
from reproduction.studies.example import fit_example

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
