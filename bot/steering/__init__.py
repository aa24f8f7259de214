"""Ways to steer the one walk: a prompt, a strategy, or the paper lesson's method."""
