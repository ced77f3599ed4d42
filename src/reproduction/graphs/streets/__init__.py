"""Street maps, and their download."""
