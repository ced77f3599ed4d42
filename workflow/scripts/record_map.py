from graph_slope.experiments.files import remove, write_text
from graph_slope.experiments.job import logged

with logged(snakemake.log[0]):
    remove(snakemake.params.stale)
    write_text(f"{snakemake.params.checksum}\n", snakemake.output[0])
