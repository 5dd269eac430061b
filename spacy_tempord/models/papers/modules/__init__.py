"""The torch modules of the LSTM models."""
