from graph_slope.plotting.style import save
from reproduction.figures.example import plot_example
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    signals, scores = read_table(snakemake.input.signals), read_table(snakemake.input.scores)
    save(plot_example(Network.load(snakemake.input.network), signals, scores), snakemake.output)
