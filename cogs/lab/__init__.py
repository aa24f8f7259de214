"""/lab: each file or folder here is one experiment."""
