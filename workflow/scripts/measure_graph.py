from graph_slope.experiments.audit import measure_audit
from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.convergence import measure_convergence
from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.experiments.seeding import named_seed
from graph_slope.experiments.theorem import measure_bound, measure_event

# Each study, and the random stream that it draws from.
STUDIES = {
    "bound": (measure_bound, "theory"),
    "event": (measure_event, "theory"),
    "audit": (measure_audit, "sparse"),
    "convergence": (measure_convergence, "infection"),
}

with logged(snakemake.log[0]):
    measure, stream = STUDIES[snakemake.wildcards.experiment]
    table = measure(
        Network.load(snakemake.input.network),
        Calibration.load(snakemake.input.calibration),
        named_seed(snakemake.params.seed, snakemake.wildcards.graph, stream),
        **snakemake.params.protocol,
    )
    table.insert(0, "graph", snakemake.wildcards.graph)
    write_table(table, snakemake.output[0])
