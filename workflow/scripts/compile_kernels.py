from graph_slope.solvers import compile_kernels
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    compile_kernels()
