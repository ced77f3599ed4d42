from reproduction.jobs.files import write_table
from reproduction.verification.comparison import DIFFERS, all_cells, compare, summary
from reproduction.verification.record import Record

rerun = Record.of_run(snakemake.input.tables, snakemake.params.config)
checks = compare(Record.load(snakemake.params.expected), rerun)
write_table(all_cells(checks), snakemake.log.cells)
print(f"\n{summary(checks)}\n{snakemake.log.cells} has the values side by side.\n", flush=True)
if differing := [f"{c.graph} {c.subject}".strip("- ") for c in checks if c.status == DIFFERS]:
    raise ValueError(f"not as in {snakemake.params.expected}: {', '.join(differing)}")
