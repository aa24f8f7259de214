"""A real transformer: the network, and what runs in its own process."""
