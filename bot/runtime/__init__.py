"""Threads, processes, caches and rate limits."""
