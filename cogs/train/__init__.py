"""/train: adding sources to a channel."""
