"""Private quizzes that mark themselves: one for each lesson, and a general one."""
