from pathlib import Path

from reproduction.graphs.streets.cities import city
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    city(Path(snakemake.params.file), snakemake.params.place).save(snakemake.output[0])
