from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import Spread
from reproduction.studies.regression import sweep_measurements

with logged(snakemake.log[0]):
    rows = sweep_measurements(
        Network.load(snakemake.input.network),
        Spread(**snakemake.params.spread),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "measurements"),
        range(int(snakemake.wildcards.start), int(snakemake.wildcards.stop)),
        **snakemake.params.protocol,
    )
    write_table(rows, snakemake.output[0])
