from pathlib import Path

from reproduction.graphs.streets.download import DownloadError, download_streets
from reproduction.jobs.files import write_text

osm, cause = snakemake.params.osm, ""
try:
    download_streets(
        destination=Path(snakemake.params.destination),
        overpass_url=osm["overpass_url"],
        nominatim_url=osm["nominatim_url"],
        deadline=osm["deadline"],
        memory=osm.get("memory"),
        **snakemake.params.options,
    )
except DownloadError as error:
    cause = str(error)
write_text(cause, snakemake.output[0])
