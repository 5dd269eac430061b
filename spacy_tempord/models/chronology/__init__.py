"""The architecture that reads a chronology: all events, their mentions, dates and order."""
