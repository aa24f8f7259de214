"""/play: class games, and quizzes that mark themselves."""
