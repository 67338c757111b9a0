"""From an analysis to findings and their fixes."""
