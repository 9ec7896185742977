"""The commands, and polygons from files and from other libraries' objects."""
