from graph_slope.experiments.job import logged
from graph_slope.experiments.tables import describe_graphs, publish

with logged(snakemake.log[0]):
    table = describe_graphs(snakemake.input.networks)
    publish(table, "The graphs.", snakemake.output.csv, snakemake.output.tex)
