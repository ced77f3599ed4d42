from pathlib import Path

from reproduction.jobs.files import read_table, write_text
from reproduction.jobs.logs import logged
from reproduction.jobs.provenance import versions
from reproduction.report.contents import Entry
from reproduction.report.page import render_report

with logged(snakemake.log[0]):
    page = render_report(
        snakemake.input.template,
        read_table(snakemake.input.claims),
        [Entry(**entry) for entry in snakemake.params.entries],
        snakemake.params.folders,
        introduction=Path(snakemake.input.introduction).read_text(encoding="utf-8"),
        graphs=read_table(snakemake.input.graphs),
        versions=versions(),
        **snakemake.params.provenance,
    )
    write_text(page, snakemake.output[0])
