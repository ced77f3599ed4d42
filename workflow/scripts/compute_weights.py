from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed

calibration = Calibration.compute(
    Network.load(snakemake.input.network).graph,
    named_seed(snakemake.params.seed, snakemake.wildcards.graph, "weights"),
    snakemake.params.draws,
)
calibration.save(snakemake.output[0])
