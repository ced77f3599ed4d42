from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.example import plot_example
from graph_slope.plots.style import save

with logged(snakemake.log[0]):
    signals, scores = read_table(snakemake.input.signals), read_table(snakemake.input.scores)
    save(plot_example(Network.load(snakemake.input.network), signals, scores), snakemake.output)
