"""A whole model, described: its statistics, its paper forms and its files."""
