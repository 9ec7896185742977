"""`naval serve`: games in a browser, between two people or against the built-in opponent.

The game is naval/sitting/'s. rooms.py adds who has each seat, and pages.py what each may see; both
are pure. lobby.py keeps the rooms going, and stores them with database.py and schema.py. app.py
has the addresses, gate.py says who is asking and whether to serve them, and server.py listens.
"""
