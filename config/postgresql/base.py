"""Django's PostgreSQL backend, without compiled queries: on a large bank, compiling one takes as long as running it."""

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute("SET jit = off")
