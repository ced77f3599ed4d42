from graph_slope.experiments.job import logged
from graph_slope.plots.style import save
from graph_slope.plots.thresholding import plot_thresholding

with logged(snakemake.log[0]):
    save(plot_thresholding(), snakemake.output)
