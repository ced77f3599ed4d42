"""Graphs and signals from files."""
