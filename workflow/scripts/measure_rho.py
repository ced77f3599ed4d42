from graph_slope.experiments.growth import measure_rho
from graph_slope.experiments.job import logged
from graph_slope.experiments.tables import publish

with logged(snakemake.log[0]):
    table = measure_rho(snakemake.params.largest)
    publish(table, "The inverse scaling factor.", snakemake.output.csv, snakemake.output.tex)
