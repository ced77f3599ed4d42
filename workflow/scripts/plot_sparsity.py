from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.sparsity import plot_sparsity
from graph_slope.plots.style import save

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    for metric, paths in snakemake.output.items():
        save(plot_sparsity(network, table, metric), paths)
