from graph_slope.experiments.families import FAMILIES
from graph_slope.experiments.job import logged

with logged(snakemake.log[0]):
    FAMILIES[snakemake.params.family](**snakemake.params.options).save(snakemake.output[0])
