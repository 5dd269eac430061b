"""Fit weights: training data, corpus readers, distillation and calibration."""
