from graph_slope.plotting.style import save
from reproduction.figures.debiasing import plot_debiasing
from reproduction.figures.regression import plot_regression
from reproduction.graphs.network import Network
from reproduction.jobs.files import read_table
from reproduction.jobs.job import logged

PLOTS = {"debiasing": plot_debiasing, "regression": plot_regression}

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    save(PLOTS[snakemake.wildcards.experiment](network, table), snakemake.output)
