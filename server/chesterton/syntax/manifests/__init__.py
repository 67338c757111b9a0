"""Reads the dependencies that package manifests declare."""
