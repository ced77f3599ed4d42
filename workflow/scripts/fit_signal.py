from reproduction.graphs.network import Network
from reproduction.jobs.files import write_table
from reproduction.jobs.job import logged
from reproduction.studies.real_data import fit_measured, read_measured

with logged(snakemake.log[0]):
    data = read_measured(Network.load(snakemake.input.network), **snakemake.params.options)
    nodes, table = fit_measured(data)
    table.insert(0, "graph", snakemake.wildcards.graph)
    data.network.save(snakemake.output.network)  # The signal's coordinates may have moved it.
    write_table(nodes, snakemake.output.nodes)
    write_table(table, snakemake.output.table)
