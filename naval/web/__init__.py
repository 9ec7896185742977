"""`naval serve`: games in a browser, between two people or against the built-in opponent.

rooms.py is what a player may do, and pages.py what each may see; both are pure. lobby.py keeps
the rooms going, with database.py and thinker.py. app.py speaks HTTP, and server.py listens.
"""
