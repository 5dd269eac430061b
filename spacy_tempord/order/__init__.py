"""From dates and scored pairs to one consistent order of events, in plain Python."""
