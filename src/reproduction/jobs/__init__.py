"""What every job of the workflow needs: its config, its files and its log."""
