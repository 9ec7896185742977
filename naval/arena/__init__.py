"""Tournaments between shooters. Start at tournaments.py; the bots are in edge/bots/.

tournaments    `tournament` and `replay`: deals out the games, and gathers their scores
setups         checks the arguments, and loads the shooters and the source of the layouts
workers        batches of games, on this machine or on a cluster
"""
