from reproduction.jobs.files import read_table
from reproduction.jobs.tables import save_results
from reproduction.simulation.aggregate import summarise

params = snakemake.params
table = summarise(map(read_table, snakemake.input.batches), params.by, params.averages)
save_results({"table": table}, snakemake.output, snakemake.wildcards.get("graph"), params.caption)
