"""Plain, immutable values that every layer shares.

They are named tuples of strings, numbers and other such tuples. That keeps them hashable, picklable for workers,
storable as JSON in the cache, and far cheaper to define at start-up than dataclasses.
"""
