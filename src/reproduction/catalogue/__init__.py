"""What there is to run: each study and each estimator, declared once.

Snakemake plans from these declarations, so they import no numerical package, and name their
functions as text. No simulation has a declaration among its inputs: what it needs from one
reaches it as a parameter. That is why a new colour or caption never redoes a simulation.
"""
