from graph_slope.experiments.aggregate import COLUMNS, summarise
from graph_slope.experiments.files import read_table, write_table
from graph_slope.experiments.job import logged

with logged(snakemake.log[0]):
    batches = map(read_table, snakemake.input.batches)
    table = summarise(batches, *COLUMNS[snakemake.wildcards.experiment])
    table.insert(0, "graph", snakemake.wildcards.graph)
    write_table(table, snakemake.output[0])
