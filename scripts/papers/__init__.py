"""Rerun the experiments of Goyal and Durrett (2019) and of Ning, Subramanian and Roth (2019)."""
