from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.measured import plot_measured
from graph_slope.plots.style import save

with logged(snakemake.log[0]):
    files, fits = snakemake.input, read_table(snakemake.input.table)
    results = [
        (Network.load(files.networks[i]), read_table(files.nodes[i]), fits[i : i + 1])
        for i in range(len(fits))
    ]
    save(plot_measured(results), snakemake.output)
