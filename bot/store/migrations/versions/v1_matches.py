"""Matches."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "duels",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("host_id", sa.BigInteger, nullable=False),
        sa.Column("guest_id", sa.BigInteger),
        sa.Column("rematch_of", sa.BigInteger, unique=True),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("ended_at", sa.Double, index=True),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("ix_duels_host", "host_id", "phase"),
        sa.Index("ix_duels_guest", "guest_id", "phase"),
    )
