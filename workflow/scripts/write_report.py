from pathlib import Path

from reproduction.jobs.files import read_table, write_text
from reproduction.jobs.provenance import versions
from reproduction.report.contents import Entry
from reproduction.report.exhibits import exhibit
from reproduction.report.page import render_report

params = snakemake.params
page = render_report(
    Path(snakemake.input.templates[0]).parent,
    read_table(snakemake.input.claims),
    [exhibit(Entry(**entry), **params.folders) for entry in params.entries],
    graphs=read_table(snakemake.input.graphs),
    versions=versions(),
    **params.folders,
    **params.provenance,
)
write_text(page, snakemake.output[0])
