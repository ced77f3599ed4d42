from reproduction.graphs.families import FAMILIES
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    FAMILIES[snakemake.params.family](**snakemake.params.options).save(snakemake.output[0])
