"""The features. Each is a file with a cog in it, or a folder with a cog.py."""
