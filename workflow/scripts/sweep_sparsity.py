from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.experiments.seeding import named_seed
from graph_slope.experiments.sweeps import sweep_sparsity

with logged(snakemake.log[0]):
    rows = sweep_sparsity(
        Network.load(snakemake.input.network).graph,
        Calibration.load(snakemake.input.calibration),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "sparse"),
        range(int(snakemake.wildcards.start), int(snakemake.wildcards.stop)),
        **snakemake.params.protocol,
    )
    write_table(rows, snakemake.output[0])
