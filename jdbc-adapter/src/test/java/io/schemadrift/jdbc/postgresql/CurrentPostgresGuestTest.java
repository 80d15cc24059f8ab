package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;

@NeedsServer(PostgresServer.CURRENT_URL)
class CurrentPostgresGuestTest extends PostgresGuestTest {}
