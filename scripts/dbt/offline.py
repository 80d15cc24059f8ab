"""Runs dbt without a database, for scripts/compile-dbt-example.

Usage: offline.py compile|parse PROJECT MANIFEST, or offline.py schema
"""

import json
import shutil
import sys
import tempfile
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from dbt.adapters.base import AdapterPlugin
from dbt.adapters.contracts.connection import Credentials
from dbt.adapters.sql import SQLAdapter, SQLConnectionManager
from dbt.artifacts.schemas.manifest import WritableManifest
from dbt.cli.main import dbtRunner

PROFILES = """
warehouse:
  target: offline
  outputs:
    offline: {type: postgres, database: warehouse, schema: analytics}
"""

# Fields that tell of the machine or the moment, and what stands in their place.
FIXED = {
    "created_at": 0,
    "generated_at": "1970-01-01T00:00:00Z",
    "invocation_id": None,
    "invocation_started_at": None,
    "project_id": None,
    "root_path": None,
    "run_started_at": None,
    "user_id": None,
}


@dataclass
class NoCredentials(Credentials):
    type = "postgres"
    unique_field = "offline"

    def _connection_keys(self):
        return ("database", "schema")


class NoConnections(SQLConnectionManager):
    TYPE = "postgres"

    @classmethod
    def open(cls, connection):
        raise RuntimeError("This project needs a database to compile")

    def exception_handler(self, sql):
        return nullcontext()

    cancel = get_response = None


class OfflineAdapter(SQLAdapter):
    """Quotes names as PostgreSQL's adapter does."""

    ConnectionManager = NoConnections

    @classmethod
    def date_function(cls):
        return "now()"

    def get_relation(self, database, schema, identifier):
        # Every table exists, so an incremental model compiles as it does after its first run.
        return self.Relation.create(database, schema, identifier, type="table")


def run(command, project, manifest):
    with tempfile.TemporaryDirectory() as work:
        work = Path(work)
        (work / "dbt_project.yml").write_text("name: dbt_postgres")
        (work / "profiles.yml").write_text(PROFILES)
        plugin = AdapterPlugin(OfflineAdapter, NoCredentials, str(work), project_name="dbt_postgres")
        sys.modules["dbt.adapters.postgres"] = SimpleNamespace(Plugin=plugin)
        sys.modules["dbt.adapters.postgres.__about__"] = SimpleNamespace(version="1.11.0")

        copy = shutil.copytree(project, work / "project")
        flags = "--quiet --no-populate-cache --no-send-anonymous-usage-stats --no-version-check"
        result = dbtRunner().invoke(
            [command, *flags.split(), f"--project-dir={copy}", f"--profiles-dir={work}"]
        )
        if not result.success:
            sys.exit(f"dbt {command} failed on {project}: {result.exception}")
        written = json.loads((copy / "target/manifest.json").read_text(), object_hook=without_machine)

    # Nearly all of these are dbt's own, and would make the file twenty times as large.
    written["macros"] = written["docs"] = {}
    Path(manifest).write_text(json.dumps(written, sort_keys=True) + "\n")


def without_machine(fields):
    return {name: FIXED.get(name, value) for name, value in fields.items()}


if sys.argv[1:] == ["schema"]:
    # dbt Labs makes the published file with this call.
    print(json.dumps(WritableManifest.json_schema(), indent=2))
else:
    run(*sys.argv[1:])
