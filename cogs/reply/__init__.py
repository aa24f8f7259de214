"""A playful answer, from an n-gram model of what a text's characters say.

subject   finds what a message is about
speech    counts the spoken sentences, with a blank where a person or a thing stood
answer    walks forwards over those counts, keeps the best walk, and fills its blank
"""
