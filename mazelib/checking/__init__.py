"""A learner's function -> Report. It is judged by what it does, never by its source text."""
