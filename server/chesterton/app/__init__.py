"""The use cases that every front end shares, and every write of a record."""
