from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.style import save
from graph_slope.plots.tuning import plot_tuning

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    save(plot_tuning(network, table), snakemake.output)
