"""The web page on which a chronology is read, checked and corrected."""
