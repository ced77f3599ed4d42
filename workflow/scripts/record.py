from reproduction.verification.record import Record

Record.of_run(snakemake.input.tables, snakemake.params.config).save(snakemake.params.expected)
