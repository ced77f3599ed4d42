from graph_slope.plotting.style import save
from reproduction.figures.weights import plot_weights
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    network = Network.load(snakemake.input.network)
    table = read_table(snakemake.input.calibration)
    save(plot_weights(network, table, snakemake.params.sigma), snakemake.output)
