"""The SDK's typed errors, and what callers with few rights get."""

from databricks.sdk import WorkspaceClient, errors
from databricks.sdk.service.catalog import VolumeType

from support import ANA, BOB, CatalogCase, admin, ana, bob, change, config, grant, held, names, sql


class TypedErrors(CatalogCase):
    def test_not_found_names_the_object(self):
        self.assertRaisesRegex(errors.NotFound, "absent", admin.tables.get, f"{self.schema}.absent")
        self.assertRaises(errors.NotFound, admin.schemas.create, "s", "absent")

    def test_already_exists(self):
        with self.assertRaises(errors.BadRequest) as raised:
            admin.catalogs.create(self.catalog)
        self.assertEqual(raised.exception.error_code, "CATALOG_ALREADY_EXISTS")
        admin.volumes.create(self.catalog, "s", "v", VolumeType.MANAGED)
        with self.assertRaises((errors.AlreadyExists, errors.ResourceAlreadyExists)):
            admin.volumes.create(self.catalog, "s", "v", VolumeType.MANAGED)

    def test_invalid_parameter(self):
        self.assertRaises(errors.InvalidParameterValue, admin.catalogs.create, "")
        self.assertRaises(errors.InvalidParameterValue, admin.grants.get, "teapot", self.table)

    def test_unauthenticated(self):
        stranger = WorkspaceClient(config=config("not-a-token"))
        self.assertRaises(errors.Unauthenticated, stranger.catalogs.get, "main")
        self.assertRaises(errors.Unauthenticated, stranger.current_user.me)

    def test_not_implemented(self):
        self.assertRaises(errors.NotImplemented, list, admin.clusters.list())
        self.assertRaises(errors.NotImplemented, list, admin.warehouses.list())
        self.assertRaises(errors.NotImplemented, list, admin.policies.list_policies("catalog", self.catalog))


class FewRights(CatalogCase):
    def test_hidden_is_answered_as_absent(self):
        def refusals():
            answers = []
            for call in (
                lambda: ana.catalogs.get(self.catalog, include_browse=True),
                lambda: list(ana.schemas.list(self.catalog)),
                lambda: ana.tables.get(self.table),
                lambda: ana.tables.delete(self.table),
                lambda: ana.grants.get("table", self.table),
                lambda: ana.grants.get_effective("table", self.table),
                lambda: ana.grants.update("table", self.table, changes=[change(ANA, ["SELECT"])]),
                lambda: list(ana.entity_tag_assignments.list("tables", self.table)),
                lambda: ana.workspace_bindings.get(self.catalog),
            ):
                with self.assertRaises(errors.NotFound) as raised:
                    call()
                answers.append((raised.exception.error_code, str(raised.exception)))
            return answers

        self.assertNotIn(self.catalog, names(ana.catalogs.list(include_browse=True)))
        hidden = refusals()
        admin.catalogs.delete(self.catalog, force=True)
        self.assertEqual(hidden, refusals())

    def test_browse_only(self):
        grant("catalog", self.catalog, ANA, "BROWSE")
        self.assertNotIn(self.catalog, names(ana.catalogs.list()))
        self.assertIn(self.catalog, names(ana.catalogs.list(include_browse=True)))
        self.assertTrue(ana.catalogs.get(self.catalog, include_browse=True).browse_only)
        [table] = ana.tables.list(self.catalog, "s", include_browse=True)
        self.assertFields(table, name="t", comment="Orders", browse_only=True)

        self.let_in(ANA)
        grant("table", self.table, ANA, "SELECT")
        self.assertFalse(ana.tables.get(self.table, include_browse=True).browse_only)

    def test_a_reader_sees_only_her_own_and_changes_nothing(self):
        sql(f"CREATE TABLE {self.schema}.salaries")
        self.let_in(ANA)
        grant("table", self.table, ANA, "SELECT")
        grant("table", self.table, BOB, "MODIFY")
        self.assertEqual(names(ana.tables.list(self.catalog, "s")), ["t"])
        self.assertEqual([item.full_name for item in ana.tables.list_summaries(self.catalog)], [self.table])
        self.assertFalse(ana.tables.exists(f"{self.schema}.salaries").table_exists)
        self.assertEqual(held(ana.grants.get("table", self.table)), {ANA: {"SELECT"}})
        effective = ana.grants.get_effective("table", self.table).privilege_assignments
        self.assertEqual([assignment.principal for assignment in effective], [ANA])

        denied = errors.PermissionDenied
        self.assertRaises(denied, ana.grants.update, "table", self.table, changes=[change(ANA, ["MODIFY"])])
        self.assertRaises(denied, ana.tables.update, self.table, owner=ANA)
        self.assertRaises(denied, ana.tables.delete, self.table)
        self.assertRaises(denied, ana.catalogs.update, self.catalog, properties={"mine": "yes"})
        self.assertRaises(denied, ana.catalogs.create, "hers")

    def test_a_creator_owns_and_grants(self):
        grant("catalog", self.catalog, BOB, "USE_CATALOG", "CREATE_SCHEMA")
        made = bob.schemas.create("his", self.catalog)
        self.assertEqual(made.owner, BOB)
        reply = bob.grants.update("schema", made.full_name, changes=[change(ANA, ["USE_SCHEMA"])])
        self.assertEqual(held(reply), {ANA: {"USE_SCHEMA"}})
