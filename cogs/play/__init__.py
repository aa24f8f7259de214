"""/play: class games. Its quiz is in cogs/lesson."""
