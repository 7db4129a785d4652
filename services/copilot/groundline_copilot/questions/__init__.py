"""A question becomes one typed request. A lexicon gives each word a concept, and a grammar must use up every concept."""
