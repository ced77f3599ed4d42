from pathlib import Path

from reproduction.graphs.streets.keeping import keep_map
from reproduction.graphs.streets.maps import StreetMap
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    keep_map(StreetMap(**params.map), Path(params.built), params.results)
