"""The service that runs on each till."""
