from graph_slope.experiments.claims.verdicts import gather, judge
from graph_slope.experiments.files import write_table
from graph_slope.experiments.job import logged

with logged(snakemake.log[0]):
    evidence = gather(snakemake.params.files, snakemake.params.map_sigmas)
    write_table(judge(evidence), snakemake.output[0])
