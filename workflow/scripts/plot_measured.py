from graph_slope.plotting.fits import plot_measured
from graph_slope.plotting.style import save
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    files, fits = snakemake.input, read_table(snakemake.input.table)
    results = [
        (Network.load(files.networks[i]), read_table(files.nodes[i]), fits[i : i + 1])
        for i in range(len(fits))
    ]
    save(plot_measured(results), snakemake.output)
