"""The page in a browser: a second surface of a platform's tables, beside its DMs and channels.

The same person sits in the same seat, whether a move comes by DM, form or page. This package knows nothing of
HTTP: an adapter gives `hub.Pages` a socket, and passes frames both ways.

- `frames` lists what the two ends say to each other.
- `hub` hears of each commit, and has the pages that it concerns drawn again.
- `linking` answers chat's Play in browser button with a link, and `session` holds a page to what that allows.
- `page` is one open page and the order of its frames, and `scope` says which table it shows.
- `moves` runs a page's words and presses through the code that DMs and buttons go through.
- `drawing` makes a page's view of a table. Each game adds its own part, with `Game.view`.
"""
