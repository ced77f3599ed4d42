from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import Spread
from reproduction.simulation.sweeps import sweep_noise, sweep_tuning
from reproduction.studies.debiasing import sweep_debiasing

SWEEPS = {"noise": sweep_noise, "tuning": sweep_tuning, "debiasing": sweep_debiasing}

with logged(snakemake.log[0]):
    rows = SWEEPS[snakemake.wildcards.experiment](
        Network.load(snakemake.input.network),
        Calibration.load(snakemake.input.calibration),
        Spread(**snakemake.params.spread),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, "infection"),
        range(int(snakemake.wildcards.start), int(snakemake.wildcards.stop)),
        **snakemake.params.protocol,
    )
    write_table(rows, snakemake.output[0])
