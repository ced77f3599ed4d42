from reproduction.jobs.joining import join_tables
from reproduction.jobs.tables import publish

table, caption = join_tables(
    snakemake.input.tables, snakemake.input.networks, snakemake.params.caption
)
publish(table, caption, snakemake.output.csv, snakemake.output.tex)
