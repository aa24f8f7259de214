"""/model: looking inside a channel's model."""
