"""The experiments that the workflow runs, as functions that know nothing of Snakemake."""
