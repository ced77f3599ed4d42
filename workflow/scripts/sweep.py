from reproduction.jobs.files import write_table
from reproduction.jobs.logs import logged
from reproduction.jobs.measuring import measure

with logged(snakemake.log[0]):
    params, wildcards = snakemake.params, snakemake.wildcards
    arguments = params.arguments | {"replicates": range(int(wildcards.start), int(wildcards.stop))}
    results = measure(params.function, arguments, dict(snakemake.input.items()), params.stream)
    write_table(results["table"], snakemake.output[0])
