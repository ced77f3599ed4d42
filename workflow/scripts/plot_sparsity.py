from graph_slope.plotting.style import save
from reproduction.figures.sparsity import plot_sparsity
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    for metric, paths in snakemake.output.items():
        save(plot_sparsity(network, table, metric), paths)
