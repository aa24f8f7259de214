"""/lab transformer: a real neural network beside the trigram."""
