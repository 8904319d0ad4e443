"""The records that every stage shares, with their ids, errors and progress."""
