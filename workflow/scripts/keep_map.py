from pathlib import Path

from reproduction.graphs.streets.keeping import keep_map
from reproduction.graphs.streets.maps import StreetMap

params = snakemake.params
keep_map(StreetMap(**params.map), Path(params.built), params.results)
