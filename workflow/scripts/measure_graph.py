from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.studies.audit import measure_audit
from reproduction.studies.convergence import measure_convergence
from reproduction.studies.theorem import measure_bound, measure_event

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
