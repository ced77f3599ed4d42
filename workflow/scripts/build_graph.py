from reproduction.graphs.families import FAMILIES

FAMILIES[snakemake.params.family](**snakemake.params.options).save(snakemake.output[0])
