from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.measurements import sweep_measurements
from graph_slope.experiments.network import Network
from graph_slope.experiments.seeding import named_seed
from graph_slope.experiments.signals import Spread

with logged(snakemake.log[0]):
    rows = sweep_measurements(
        Network.load(snakemake.input.network),
        Spread(**snakemake.params.spread),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "measurements"),
        range(int(snakemake.wildcards.start), int(snakemake.wildcards.stop)),
        **snakemake.params.protocol,
    )
    write_table(rows, snakemake.output[0])
