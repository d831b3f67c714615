"""Ratings, tallies, puzzles, and the servers that the bot has left."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    for flag in ("rated", "tallied"):
        op.add_column(
            "duels", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.create_table(
        "ledger",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("duel_id", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("opponent_mu", sa.Double, nullable=False),
        sa.Column("opponent_sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.UniqueConstraint("duel_id", "user_id"),
    )
    op.create_table(
        "ratings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        *_counts("rating", "won", "drawn", "lost"),
    )
    op.create_table(
        "tallies",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        *_counts("won", "lost", "kept", "chances"),
    )
    op.create_table(
        "puzzles",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzle_tries",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.Double),
    )


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]
