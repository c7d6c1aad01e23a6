"""How to play, on one screen."""

from bot.for_games import Button, Screen, action, bold, note

RULES = Screen(
    "How to play WOW",
    [
        (
            bold("Flip. "),
            "Two cards give a first and a last letter. For W and R, think of winter, water and wallpaper.",
        ),
        (
            bold("Write. "),
            "Send words that fit before time is up, all at once or one by one. "
            "In chat, DM them to me or press Enter words.",
        ),
        (
            bold("Score. "),
            "5 to 8 letters score 1, and 9 or more score 2. A red 3 or 4 wants exactly that many letters,"
            " with any ending, for 1 each.",
        ),
        (
            bold("Reveal. "),
            "Players take turns reading out a word, and anyone else who has it crosses it out. Only the "
            "reader scores. I read your 2-pointers first, then the rest as typed, so lead with words that"
            " others may have.",
        ),
        (
            bold("Words. "),
            "Slang, old and borrowed words count. Names, abbreviations and anything with a hyphen or an "
            "apostrophe do not. Two spellings, such as flavor and flavour, are one word. If I do not know"
            " a word, appeal it and the table votes. Your list closes at its 15th non-word that fits.",
        ),
        (
            bold("Winning. "),
            "The highest total wins, and whoever leaves is placed below those who stay. "
            "In a handicap race, the first to reach their own target does.",
        ),
        note("For fewer rounds, more time or harder rules, press Options in the lobby."),
    ],
    [[Button("Start WOW", action("wow start"), "primary"), Button("Commands", action("wow help"))]],
)
