"""`chesterton hook`, `setup` and `mcp`. Each imports only what it needs: a hook runs before every edit."""


def main(arguments: list[str]) -> int:
    command, *rest = arguments
    if command == "hook":
        from chesterton.agents.hook import main as run
    elif command == "setup":
        from chesterton.agents.setup.main import main as run
    else:
        from chesterton.agents.mcp.main import main as run
    return run(rest)
