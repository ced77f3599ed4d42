"""Comparing a run's tables with recorded ones."""
