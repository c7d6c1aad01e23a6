import shutil
from pathlib import Path

from sqlalchemy import select

from bot.chat.events import Person
from bot.storage import names
from bot.storage.schema import standings
from bot.storage.sql.database import open_database

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "database.sqlite"


async def test_someone_whose_results_were_saved_by_the_release_can_be_renamed(tmp_path):
    url = f"sqlite:///{shutil.copy(RELEASED, tmp_path)}"
    async with open_database(url) as database, database.begin() as connection:
        row = (await connection.execute(select(standings))).first()
        assert (await names.everyone(connection, row.server))[row.person] == row.name
        await names.rename(connection, row.server, Person(row.person, "New"))
        assert await names.current(connection, row.server, {row.person: row.name}) == {row.person: "New"}
