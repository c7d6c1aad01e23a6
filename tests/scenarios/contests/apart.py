"""Steps that scenarios of the daily and of duels share. Unless a test says otherwise, cards are S and T."""

from tests.rigs.storage import dump

DAY = 24 * 3600
ANN, BOB = "start street statement", "start sweet"


async def rounds(rig, name, words, count):
    """Presses Start round and sends the list, so many times. The wait is for stragglers."""
    return await rig.play(f"{name} press: Start round\n{name} dm: {words} !done\nwait 2\n" * count)


async def daily(rig, name, words, count=3):
    await rig.play(f"{name}: /wow daily")
    return await rounds(rig, name, words, count)


async def duel(rig, ann=ANN, bob=BOB):
    await rig.play("ann: /wow duel opponent:@bob")
    await rounds(rig, "ann", ann, 4)
    await rig.play("bob press: Accept")
    return await rounds(rig, "bob", bob, 4)


async def rows(rig, table):
    return (await dump(rig.parlor)).get(table, [])


async def attempts(rig, *fields, contest="wow-daily"):
    """These fields of each attempt, after its player's name, oldest first."""
    found = sorted(await rows(rig, "attempts"), key=lambda row: (row.edition, row.name))
    return [(row.name, *(getattr(row, each) for each in fields)) for row in found if row.contest == contest]
