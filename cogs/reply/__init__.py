"""/reply: a playful answer, every word of which comes from an n-gram walk.

reading    names the kind of message, and finds its subject (subject)
answer     walks over the bundled answers of that kind (answers/)
remark     walks over what the channel's own sources say (speech), and picks a lively line
replying   puts the two together
"""
