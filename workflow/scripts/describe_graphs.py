from reproduction.jobs.logs import logged
from reproduction.jobs.tables import describe_graphs, publish

with logged(snakemake.log[0]):
    table = describe_graphs(snakemake.input.networks)
    publish(table, "The graphs.", snakemake.output.csv, snakemake.output.tex)
