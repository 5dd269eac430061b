"""Read files of records: CSV, JSON Lines and Excel's `.xlsx`."""
