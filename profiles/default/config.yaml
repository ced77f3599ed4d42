# Snakemake loads this by itself. Its default scheduler runs PuLP's solver, a program that is not
# built for every processor.
scheduler: greedy
# The rules only hand their jobs to workers, so they need no process of their own.
force-use-threads: true
