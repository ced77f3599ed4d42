from reproduction.jobs.logs import logged
from reproduction.jobs.measuring import measure
from reproduction.jobs.tables import save_results

with logged(snakemake.log[0]):
    params, files = snakemake.params, dict(snakemake.input.items())
    results = measure(params.function, params.arguments, files, params.stream)
    save_results(results, snakemake.output, snakemake.wildcards.get("graph"), params.caption)
