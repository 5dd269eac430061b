"""Write an annotated Doc in the formats that users read and share."""
