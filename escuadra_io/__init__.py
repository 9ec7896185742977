"""What the edges of fleet, magnet and naval share. Internal: nothing here is a public name."""

__all__: list[str] = []
