from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.experiments.seeding import named_seed

with logged(snakemake.log[0]):
    calibration = Calibration.compute(
        Network.load(snakemake.input.network).graph,
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "weights"),
        snakemake.params.draws,
    )
    calibration.save(snakemake.output[0])
