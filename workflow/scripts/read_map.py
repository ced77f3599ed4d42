from pathlib import Path

from reproduction.graphs.streets.reading import read_streets

streets = read_streets(Path(snakemake.params.file))
streets.network(snakemake.params.place).save(snakemake.output[0])
