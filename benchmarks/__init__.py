"""Times Chesterton beside ast-grep. docs/speed.md gives the method."""
