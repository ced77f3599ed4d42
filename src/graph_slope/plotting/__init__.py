"""Pictures of signals on graphs. They need Matplotlib."""
