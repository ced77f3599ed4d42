from reproduction.claims.verdicts import gather, judge
from reproduction.jobs.files import write_table
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    evidence = gather(snakemake.params.files, snakemake.params.map_sigmas)
    write_table(judge(evidence), snakemake.output[0])
