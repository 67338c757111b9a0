"""What the records mean for one revision: its catalog, links and changes."""
