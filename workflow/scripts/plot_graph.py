from graph_slope.plotting.style import save
from reproduction.figures.graph import plot_graph
from reproduction.graphs.network import Network
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    save(
        plot_graph(Network.load(snakemake.input.network), snakemake.params.clique), snakemake.output
    )
