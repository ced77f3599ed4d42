from pathlib import Path

from reproduction.graphs.streets.keeping import keep_map
from reproduction.graphs.streets.maps import StreetMap
from reproduction.jobs.files import write_text
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    keep_map(StreetMap(**params.map), params.place, Path(params.built), params.results)
    write_text(f"{params.checksum}\n", snakemake.output[0])
