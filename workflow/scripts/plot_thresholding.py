from graph_slope.plotting.style import save
from reproduction.figures.thresholding import plot_thresholding
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    save(plot_thresholding(), snakemake.output)
