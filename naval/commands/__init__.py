"""The flags of each command. cli.py says which file has which."""
