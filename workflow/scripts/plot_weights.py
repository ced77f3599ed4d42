from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.style import save
from graph_slope.plots.weights import plot_weights

with logged(snakemake.log[0]):
    network = Network.load(snakemake.input.network)
    table = read_table(snakemake.input.calibration)
    save(plot_weights(network, table, snakemake.params.sigma), snakemake.output)
