from reproduction.jobs.drawing import draw

files = {name: file for name, file in snakemake.input.items() if name != "code"}
draw(snakemake.params.function, snakemake.params.arguments, files, snakemake.output)
