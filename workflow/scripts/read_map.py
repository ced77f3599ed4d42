from pathlib import Path

from reproduction.graphs.streets.reading import read_streets
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    streets = read_streets(Path(snakemake.params.file))
    streets.network(snakemake.params.place).save(snakemake.output[0])
