"""The code behind a pattern's Code button."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "snippets",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("cpp", sa.Text, nullable=False),
        sa.Column("python", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
    )
