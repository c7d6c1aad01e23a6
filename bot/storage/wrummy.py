"""Wrummy's tables. Their queries are in `bot.hosts.wrummy.queries`."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text

from bot.storage.schema import metadata

spares = Table(
    "wrummy_spares",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("seed", BigInteger, primary_key=True),
    Column("deal", LargeBinary, nullable=False),
)

players = Table("wrummy_players", metadata, Column("person", Text, primary_key=True), Column("server", Text))
