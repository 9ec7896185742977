"""Child processes: `links` to talk with any, `serving` for Python's, a `shelf` for idle ones."""
