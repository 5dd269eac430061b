"""The errors that bad input raises. Each message names the cause and the fix."""


class TempordError(ValueError):
    """Input, settings or files that spacy-tempord cannot use."""


class WeightsError(TempordError):
    """Trained weights are missing or damaged."""


class CorpusError(TempordError):
    """A corpus is missing, damaged or not the expected version."""
