"""How to play, on one screen."""

from bot.for_games import Button, Screen, action, bold, code, note

RULES = Screen(
    "How to play WOKER",
    [
        (
            bold("Deal. "),
            "You get nine letter cards, and may exchange up to five, once. A ? is a joker: any letter.",
        ),
        (
            bold("Write. "),
            "Spend your cards on words of 2 letters or more. In chat, DM them to me or press Enter words. "
            "Send all that you see, and I score the best mix. Your list closes at its 15th refused word.",
        ),
        (
            bold("Score. "),
            "Cards in words count for you, and unused cards against you. Using every card adds 2, and a "
            "word of 6, 7, 8 or 9 letters adds 2, 3, 4 or 5. WOKER and the week's five words count double.",
        ),
        (
            bold("Stud and Hold 'em "),
            "have no exchange. In Stud, four of your cards lie face up. In Hold 'em, four belong to "
            "everyone, and each word needs one of your own five.",
        ),
        (
            bold("Betting. "),
            "Everyone has 200 play chips and antes 5. Check, call, raise or fold as in poker. Unused cards "
            "cost nothing, the best score takes the pot, and WOKER beats any hand.",
        ),
        (bold("Jr. "), "has 6 or 9 cards, no hurry and nothing taken off."),
        note("The highest total, or the most chips, wins. ", code("/woker help"), " lists the options."),
    ],
    [[Button("Commands", action("woker help"))]],
)
