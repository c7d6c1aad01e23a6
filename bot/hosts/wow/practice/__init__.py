"""WOW practice: a private game against a computer player, in which each round waits for Start round.

It is one solo table. Between rounds the table is untimed, so it keeps its player from no other game. Someone
who plays in a DM gets one message a round. Someone who plays in a channel gets only private replies.
"""
