from graph_slope.experiments.files import read_table
from graph_slope.experiments.job import logged
from graph_slope.experiments.network import Network
from graph_slope.plots.debiasing import plot_debiasing
from graph_slope.plots.regression import plot_regression
from graph_slope.plots.style import save

PLOTS = {"debiasing": plot_debiasing, "regression": plot_regression}

with logged(snakemake.log[0]):
    network, table = Network.load(snakemake.input.network), read_table(snakemake.input.table)
    save(PLOTS[snakemake.wildcards.experiment](network, table), snakemake.output)
