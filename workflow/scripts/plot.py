from reproduction.jobs.drawing import draw
from reproduction.jobs.logs import logged

with logged(snakemake.log[0]):
    files = {name: file for name, file in snakemake.input.items() if name != "code"}
    draw(snakemake.params.function, snakemake.params.arguments, files, snakemake.output)
