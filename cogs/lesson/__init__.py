"""/lesson: a lesson that runs itself, its printed pack and its quiz. Each is one file in unit/.

plan        what a lesson is
files       finding a lesson's file, and reading it
preparing   checking its commands, and working out its figures
running     starting, turning the page and ending, with the model that each step needs
taking_part votes, results and sentences
"""
