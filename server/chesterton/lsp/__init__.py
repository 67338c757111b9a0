"""The language server.

One thread reads messages and alone applies the client's edits. Requests are answered on a pool, each from the buffers
as they were when it arrived. Every project has a thread that checks and publishes, and one that watches the disk.
"""
