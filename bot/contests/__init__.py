"""Contests: games that people play apart, each in their own time, on the same secret cards.

Four words explain this package.

- A **contest** is a kind of event, such as the weekly WOKER challenge or the daily Wrummy. A game describes
  one by subclassing `contest.Contest`, and its host lists it as a `ContestHost`.
- An **edition** is one running of a contest in one server: a secret deal, who may play, and when it closes. A
  contest with a period has one edition a day or a week in each language that is asked for, open to the whole
  server. An edition can also be opened for named people, with a closing time of its own.
- An **attempt** is one person's one try at an edition. Its points and final place are kept until erased.
- A **round** is one private, timed part of an attempt, played at a table of its own. A contest need not have
  rounds: Wrummy has no clock, and reports each attempt when its game ends.

An edition's life, and the module for each part:

1. `opening` makes it when it is first needed. Its closing time is stored then, from its `periods`, and so is
   the server's choice of words, so a later change of either affects only later editions.
2. People play. `tries` begins their attempts, `rounds` takes an attempt from round to round, and
   `timed_round` runs each one, from its cards to the wait after an outage. `standings` lists and shares the
   results.
3. `closing` runs as one scheduled job for each contest and server. It waits for rounds that are still open,
   lets the game settle the points, fixes the places and tells the players, a hundred attempts at a time.
   Weeks later it forgets the cards.

`streaks` counts the days or weeks running that someone has played, passing over any that an outage or a
change of zone (see `zone`) took from them. `editions` and `attempts` hold the queries, `buttons` finds the
server and edition behind a press in a DM, and `personal_data` words the rows for `/parlor mydata`.
`languages` finds which language's edition a request is about.
`seasons` adds up the points that closed editions earn.

To add a contest with timed rounds, subclass `Contest` and `rounds.RoundsHost`, as the daily in
`bot.hosts.wow.apart` does. `duels` builds on both, for editions between two people.
"""
