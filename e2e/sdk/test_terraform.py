"""The calls that Terraform's provider makes for two resources, replayed through the SDK."""

from databricks.sdk.errors import NotFound

from support import ADMIN, ANA, BOB, CatalogCase, admin, change, grant, held, names


class Terraform(CatalogCase):
    def test_databricks_catalog(self):
        self.assertEqual(admin.current_user.me().user_name, ADMIN)
        assignment = admin.metastores.current()
        self.assertEqual(admin.get_workspace_id(), assignment.workspace_id)

        made = admin.catalogs.create("planned", comment="By Terraform", properties={"purpose": "test"})
        self.assertEqual(made.metastore_id, assignment.metastore_id)
        admin.schemas.delete("planned.default")
        admin.catalogs.update("planned", owner=ANA)
        self.assertFields(
            admin.catalogs.get("planned"), owner=ANA, comment="By Terraform", properties={"purpose": "test"}
        )
        self.assertEqual(names(admin.schemas.list("planned")), [])

        admin.catalogs.update("planned", comment="Changed", properties={"stage": "two"})
        self.assertFields(admin.catalogs.get("planned"), owner=ANA, comment="Changed", properties={"stage": "two"})

        admin.catalogs.delete("planned", force=False)
        self.assertRaises(NotFound, admin.catalogs.get, "planned")

    def apply_grants(self, wanted):
        """Reads, sends the difference, and reads again. Terraform polls until the two are equal."""
        found = held(admin.grants.get("catalog", self.catalog))
        changes = []
        for principal in sorted({*found, *wanted}):
            has, wants = found.get(principal, set()), wanted.get(principal, set())
            if has != wants:
                changes.append(change(principal, wants - has, has - wants))
        admin.grants.update("catalog", self.catalog, changes=changes)
        self.assertEqual(held(admin.grants.get("catalog", self.catalog)), wanted)

    def test_databricks_grants(self):
        grant("catalog", self.catalog, BOB, "CREATE_SCHEMA")
        self.apply_grants({ANA: {"USE_CATALOG", "SELECT"}, "account users": {"BROWSE"}})
        self.apply_grants({ANA: {"ALL_PRIVILEGES", "MANAGE"}, BOB: {"USE_CATALOG"}})
        self.apply_grants({ANA: {"USE_CATALOG", "MODIFY", "MANAGE"}, ADMIN: {"SELECT"}})
        self.apply_grants({})
