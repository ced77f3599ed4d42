"""Graph-Slope, solved by first-order methods."""
