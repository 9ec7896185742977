"""What outlives a game: saves, the memory, the record and the settings. docs/naval.md has them.

A failure here never says to choose another path, as the player may have chosen none.
"""
