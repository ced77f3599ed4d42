from reproduction.claims.verdicts import gather, judge
from reproduction.jobs.files import write_table

evidence = gather(snakemake.params.files, snakemake.params.map_sigmas)
write_table(judge(evidence), snakemake.output[0])
