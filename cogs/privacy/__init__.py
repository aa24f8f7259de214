"""/forget-me, and deleting data when its time is up."""
