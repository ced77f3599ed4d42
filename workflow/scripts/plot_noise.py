from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.noise import plot_noise
from graph_slope.plots.style import save

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    save(plot_noise(network, table), snakemake.output)
