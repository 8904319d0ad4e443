"""Facts to assertions and questions, in the book's own word forms. Sentences are read in `rules`."""
