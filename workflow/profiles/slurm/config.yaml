# snakemake --profile workflow/profiles/slurm. See docs/clusters.md.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60 # seconds for a shared file system to show a job's output
rerun-incomplete: true
