from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.drawing import plot_graph
from graph_slope.plots.style import save

with logged(snakemake.log[0]):
    save(
        plot_graph(Network.load(snakemake.input.network), snakemake.params.clique), snakemake.output
    )
