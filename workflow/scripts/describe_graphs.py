from reproduction.jobs.joining import describe_graphs
from reproduction.jobs.tables import publish

table = describe_graphs(snakemake.input.networks, snakemake.input.records)
publish(table, "The graphs.", snakemake.output.csv, snakemake.output.tex)
