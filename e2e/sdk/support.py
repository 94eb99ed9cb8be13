"""Clients for the server that run.ts started, and what the tests share."""

import os
import unittest

from databricks.sdk import WorkspaceClient
from databricks.sdk.config import Config
from databricks.sdk.service.catalog import PermissionsChange, Privilege

ADMIN = "admin@example.com"
ANA = "ana@example.com"
BOB = "bob@example.com"
LEAVER = "leaver@example.com"


def config(token, **options):
    return Config(
        host=os.environ["SDK_HOST"],
        token=token,
        auth_type="pat",
        retry_timeout_seconds=5,
        http_timeout_seconds=60,
        **options,
    )


def token_of(email):
    return os.environ[f"SDK_TOKEN_{email.partition('@')[0].upper()}"]


def client(email, **options):
    return WorkspaceClient(config=config(token_of(email), **options))


admin, ana, bob = client(ADMIN), client(ANA), client(BOB)


def sql(script):
    """Sets up, or looks at, what Databricks' API has no call for. Gives the last statement's rows."""
    return admin.api_client.do("POST", "/api/v1/sql", body={"sql": script})["results"][-1].get("rows")


def change(principal, add=(), remove=()):
    return PermissionsChange(
        principal=principal, add=[Privilege(name) for name in add], remove=[Privilege(name) for name in remove]
    )


def grant(securable_type, name, principal, *privileges):
    return admin.grants.update(securable_type, name, changes=[change(principal, privileges)])


def held(reply):
    """A reply's assignments, as {principal: {privilege}}."""
    return {
        assignment.principal: {privilege.value for privilege in assignment.privileges}
        for assignment in reply.privilege_assignments or []
    }


def names(objects):
    return [item.name for item in objects]


class CatalogCase(unittest.TestCase):
    """Each test has a catalog of its own, with the schema `s` and the table `s.t`."""

    maxDiff = None
    made = 0

    def setUp(self):
        CatalogCase.made += 1
        self.catalog = f"case_{CatalogCase.made}"
        self.schema = f"{self.catalog}.s"
        self.table = f"{self.schema}.t"
        sql(
            f"""CREATE CATALOG {self.catalog}; CREATE SCHEMA {self.schema};
            CREATE TABLE {self.table} (id BIGINT, email STRING COMMENT 'Where to write') COMMENT 'Orders'"""
        )

    def let_in(self, principal):
        grant("catalog", self.catalog, principal, "USE_CATALOG")
        grant("schema", self.schema, principal, "USE_SCHEMA")

    def assertFields(self, reply, **expected):
        self.assertEqual({field: getattr(reply, field) for field in expected}, expected)
