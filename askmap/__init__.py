"""From a textbook to a concept map and checked questions. The public functions are in `askmap.api`."""
