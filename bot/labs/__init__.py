"""An experiment a file. Each is a user of the model, and knows nothing of Discord or SQL."""
