"""The outside world: files, git, the cache and worker processes."""
