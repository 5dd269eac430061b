"""The LSTM models of the two papers."""
