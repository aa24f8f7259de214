"""/generate: sentences, their buttons and their explanations."""
