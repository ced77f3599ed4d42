from pkgutil import resolve_name

resolve_name(snakemake.params.function)()
