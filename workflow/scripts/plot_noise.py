from graph_slope.plotting.style import save
from reproduction.figures.noise import plot_noise
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    save(plot_noise(network, table), snakemake.output)
