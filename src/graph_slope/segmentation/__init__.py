"""Learning where a signal jumps, under a Potts model whose levels and coupling fit the data."""
