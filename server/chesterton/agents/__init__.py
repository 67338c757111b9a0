"""Hooks, MCP and set-up for coding agents."""
