from reproduction.jobs.job import logged
from reproduction.report.tables import join_tables, publish

with logged(snakemake.log[0]):
    table, caption = join_tables(
        snakemake.wildcards.experiment, snakemake.input.tables, snakemake.input.networks
    )
    publish(table, caption, snakemake.output.csv, snakemake.output.tex)
