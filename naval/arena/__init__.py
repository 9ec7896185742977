"""Tournaments between shooters. Start at tournaments.py; the bots are in edge/bots/.

tournaments    `tournament`: deals out the games, and gathers their scores
games          one game at a time: `replay`, `solo` and `random_layout`
setups         checks the arguments, and loads the shooters and the source of the layouts
repeats        the command or the call that plays a game again
workers        batches of games, on this machine or on a cluster
"""
