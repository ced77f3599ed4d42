from reproduction.jobs.files import read_table, write_table
from reproduction.jobs.job import logged
from reproduction.simulation.aggregate import COLUMNS, summarise

with logged(snakemake.log[0]):
    batches = map(read_table, snakemake.input.batches)
    table = summarise(batches, *COLUMNS[snakemake.wildcards.experiment])
    table.insert(0, "graph", snakemake.wildcards.graph)
    write_table(table, snakemake.output[0])
