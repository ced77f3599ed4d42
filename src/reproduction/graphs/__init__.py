"""The graphs that the experiments run on."""
