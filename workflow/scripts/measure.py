from reproduction.jobs.measuring import measure
from reproduction.jobs.tables import save_results

params, wildcards = snakemake.params, dict(snakemake.wildcards.items())
arguments = dict(params.arguments)
if "start" in wildcards:
    arguments["replicates"] = range(int(wildcards["start"]), int(wildcards["stop"]))
results = measure(params.function, arguments, dict(snakemake.input.items()), params.stream)
save_results(results, snakemake.output, wildcards.get("graph"), params.caption)
