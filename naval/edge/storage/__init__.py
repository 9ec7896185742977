"""What outlives a game: saves, the memory of fleets and the record. docs/naval.md has the formats.

A failure here never says to choose another path, as the player may have chosen none.
"""
