# %% [markdown]
# # The database
# gakju keeps everything in PostgreSQL. With no setting, it downloads one and runs it just for you.

# %% The first call may take a minute. Later ones find the server running.
from tools.store.database.connection import open_database, transaction

open_database(progress=lambda progress: print(progress.task))

# %% It is an ordinary PostgreSQL, with the pgvector extension.
with transaction() as connection:
    print(connection.execute("SELECT version()").fetchone())
    print(connection.execute("SELECT extname, extversion FROM pg_extension").fetchall())

# %% gakju made its tables when it first connected. Read them freely, but write through gakju.
with transaction() as connection:
    tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'gakju' ORDER BY 1").fetchall()
print([name for (name,) in tables])
