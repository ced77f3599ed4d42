"""Which places are neighbours, and where they meet. All but `points` need the extra `[geo]`."""
