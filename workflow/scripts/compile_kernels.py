from graph_slope.experiments.job import logged
from graph_slope.solvers import compile_kernels

with logged(snakemake.log[0]):
    compile_kernels()
