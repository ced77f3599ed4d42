from reproduction.jobs.job import logged
from reproduction.report.tables import publish
from reproduction.studies.growth import measure_rho

with logged(snakemake.log[0]):
    table = measure_rho(snakemake.params.largest)
    publish(table, "The inverse scaling factor.", snakemake.output.csv, snakemake.output.tex)
