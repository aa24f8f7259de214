"""/teacher: a teacher's controls."""
