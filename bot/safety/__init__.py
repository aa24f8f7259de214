"""What keeps Prattle fit for thirteen-year-olds: the word filter and the distress check."""
