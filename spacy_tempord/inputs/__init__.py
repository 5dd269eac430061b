"""Turn users' files into texts, each with an id and a date."""
