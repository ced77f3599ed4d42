# Snakemake loads this by itself. Its default scheduler runs PuLP's solver, a program that is not
# built for every processor.
scheduler: greedy
