from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.debiasing import sweep_debiasing
from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.experiments.seeding import named_seed
from graph_slope.experiments.signals import Spread
from graph_slope.experiments.sweeps import sweep_noise, sweep_tuning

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
