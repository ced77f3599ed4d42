from pkgutil import resolve_name

from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    resolve_name(snakemake.params.function)()
