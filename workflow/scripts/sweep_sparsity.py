from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.sweeps import sweep_sparsity

with logged(snakemake.log[0]):
    rows = sweep_sparsity(
        Network.load(snakemake.input.network).graph,
        Calibration.load(snakemake.input.calibration),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "sparse"),
        range(int(snakemake.wildcards.start), int(snakemake.wildcards.stop)),
        **snakemake.params.protocol,
    )
    write_table(rows, snakemake.output[0])
