"""Installs the hooks and the MCP server in an agent's settings, and takes them out again."""
