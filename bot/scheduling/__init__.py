"""Things that happen at a set local time each week, such as the weekly post and game night.

A server's *booking* says when and where. `bookings` stores it, `schedule` says when it falls due, `rebooking`
reads the options that change it, and `clock_check` mends timers that a wrong clock has set.
"""
