from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.measured import fit_measured, read_measured
from graph_slope.experiments.network import Network

with logged(snakemake.log[0]):
    data = read_measured(Network.load(snakemake.input.network), **snakemake.params.options)
    nodes, table = fit_measured(data)
    table.insert(0, "graph", snakemake.wildcards.graph)
    data.network.save(snakemake.output.network)  # The signal's coordinates may have moved it.
    write_table(nodes, snakemake.output.nodes)
    write_table(table, snakemake.output.table)
