from reproduction.jobs.job import logged
from reproduction.report.tables import describe_graphs, publish

with logged(snakemake.log[0]):
    table = describe_graphs(snakemake.input.networks)
    publish(table, "The graphs.", snakemake.output.csv, snakemake.output.tex)
