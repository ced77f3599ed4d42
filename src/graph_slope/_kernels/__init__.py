"""Compiled building blocks, and the decorators that compile them."""
