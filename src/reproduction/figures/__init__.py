"""What the studies' figures share."""
