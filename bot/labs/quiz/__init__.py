"""Questions that mark themselves, made from a model's own counts.

drawing     finds rows and passages that are small enough to do in the head
questions   has a function for each idea
"""
