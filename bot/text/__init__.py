"""Text to tokens and sentences, and tokens back to text."""
