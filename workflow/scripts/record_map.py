from reproduction.jobs.files import remove, write_text
from reproduction.jobs.job import logged

with logged(snakemake.log[0]):
    remove(snakemake.params.stale)
    write_text(f"{snakemake.params.checksum}\n", snakemake.output[0])
