"""What outlives an agent's context: the brief, the journal, recall and retention."""
