"""Plain torch modules. Each takes JSON settings, which are saved beside its weights."""
