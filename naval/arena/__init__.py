"""Tournaments between shooters. Start at running.py, and read on in this order.

running        `tournament`: deals out the games, and gathers their scores
setups         checks the arguments, and loads the entrants and the hiding
entrants       who shoots: one of ours, or a user's bot
hiding         where the layouts come from
rounds         one game, which follows from its seed alone
replaying      one game again, for `naval replay`
guests         a shooter for one game, for a replay or for `--opponent`
ending         the table and the files, whatever stopped the run
faults, interruptions, notices    errors, signals and words on stderr

bots/          a user's code, kept where it can harm nothing but its own game
workers/       batches of games, on this machine or on a cluster
children/      the child processes that both of those use
"""
