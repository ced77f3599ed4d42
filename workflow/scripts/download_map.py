from pathlib import Path

from graph_slope.experiments.files import write_text
from graph_slope.experiments.job import logged
from graph_slope.experiments.streets import DownloadError, download_streets

with logged(snakemake.log[0]):
    osm, cause = snakemake.params.osm, ""
    try:
        download_streets(
            destination=Path(snakemake.params.destination),
            overpass_url=osm["overpass_url"],
            nominatim_url=osm["nominatim_url"],
            deadline=osm["deadline"],
            **snakemake.params.options,
        )
    except DownloadError as error:
        cause = str(error)
    write_text(cause, snakemake.output[0])
