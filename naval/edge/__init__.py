"""What the front ends share of the machine: files, stored games, bots and slow work."""
