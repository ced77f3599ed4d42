from reproduction.jobs.logs import logged
from reproduction.verification.record import Record

with logged(snakemake.log[0]):
    Record.of_run(snakemake.input.tables, snakemake.params.config).save(snakemake.params.expected)
