"""The use cases of the memory that outlives a context window, one a module so that each loads only what it needs."""
