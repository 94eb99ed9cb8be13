"""Direct and effective permissions, share permissions and bindings."""

from concurrent.futures import ThreadPoolExecutor

from databricks.sdk.errors import BadRequest, NotFound, PermissionDenied
from databricks.sdk.service import catalog as uc
from databricks.sdk.service import sharing

from support import ADMIN, ANA, BOB, CatalogCase, admin, ana, change, client, grant, held, names, sql


class Permissions(CatalogCase):
    def on_table(self, **options):
        return held(admin.grants.get("table", self.table, **options))

    def test_grant_and_revoke(self):
        reply = admin.grants.update(
            "table", self.table, changes=[change(ANA, ["SELECT", "MODIFY"]), change("account users", ["APPLY_TAG"])]
        )
        self.assertEqual(held(reply), {ANA: {"SELECT", "MODIFY"}, "account users": {"APPLY_TAG"}})
        admin.grants.update("table", self.table, changes=[change(ANA, remove=["MODIFY"])])
        self.assertEqual(self.on_table(principal=ANA), {ANA: {"SELECT"}})
        self.assertIn([ANA, "SELECT", "TABLE", self.table], sql(f"SHOW GRANTS ON TABLE {self.table}"))

    def test_type_in_any_spelling(self):
        grant("table", self.table, ANA, "SELECT")
        for spelling in ("table", "TABLE", uc.SecurableType.TABLE):
            self.assertEqual(held(admin.grants.get(spelling, self.table)), {ANA: {"SELECT"}})

    def test_every_type_takes_grants(self):
        sql(
            f"""CREATE VOLUME {self.schema}.v; CREATE MODEL {self.schema}.m;
            CREATE FUNCTION {self.schema}.f() RETURNS INT RETURN 1; CREATE VIEW {self.schema}.w AS SELECT 1;
            CREATE STORAGE CREDENTIAL granted_key; CREATE SERVICE CREDENTIAL granted_service;
            CREATE EXTERNAL LOCATION granted_files URL 's3://granted' WITH (STORAGE CREDENTIAL granted_key);
            CREATE CONNECTION granted_db TYPE mysql; CREATE GROUP grantees"""
        )
        for securable_type, name, privilege in [
            ("metastore", admin.metastores.summary().metastore_id, "CREATE_CATALOG"),
            ("catalog", self.catalog, "BROWSE"),
            ("schema", self.schema, "CREATE_TABLE"),
            ("table", f"{self.schema}.w", "SELECT"),
            ("volume", f"{self.schema}.v", "READ_VOLUME"),
            ("function", f"{self.schema}.f", "EXECUTE"),
            ("function", f"{self.schema}.m", "EXECUTE"),
            ("storage_credential", "granted_key", "CREATE_EXTERNAL_LOCATION"),
            ("credential", "granted_service", "ACCESS"),
            ("external_location", "granted_files", "READ_FILES"),
            ("connection", "granted_db", "USE_CONNECTION"),
        ]:
            with self.subTest(name):
                grant(securable_type, name, "grantees", privilege)
                self.assertEqual(held(admin.grants.get(securable_type, name))["grantees"], {privilege})

    def test_removals_come_before_additions(self):
        grant("table", self.table, ANA, "MODIFY", "APPLY_TAG")
        admin.grants.update("table", self.table, changes=[change(ANA, ["SELECT"], ["ALL_PRIVILEGES"])])
        self.assertEqual(self.on_table(), {ANA: {"SELECT"}})

    def test_a_refused_change_saves_nothing(self):
        grant("table", self.table, ANA, "SELECT")
        for error, bad in [
            (BadRequest, change(BOB, ["USE_CATALOG"])),
            (NotFound, change("nobody@example.com", ["SELECT"])),
        ]:
            with self.assertRaises(error):
                admin.grants.update("table", self.table, changes=[change(ANA, ["MODIFY"], ["SELECT"]), bad])
            self.assertEqual(self.on_table(), {ANA: {"SELECT"}})

    def test_effective_permissions_say_where_from(self):
        grant("catalog", self.catalog, ANA, "SELECT")
        grant("schema", self.schema, ANA, "MODIFY")
        grant("table", self.table, ANA, "APPLY_TAG")
        [assignment] = admin.grants.get_effective("table", self.table, principal=ANA).privilege_assignments
        self.assertEqual(assignment.principal, ANA)
        self.assertCountEqual(
            assignment.privileges,
            [
                uc.EffectivePrivilege(self.catalog, uc.SecurableType.CATALOG, uc.Privilege.SELECT),
                uc.EffectivePrivilege(self.schema, uc.SecurableType.SCHEMA, uc.Privilege.MODIFY),
                uc.EffectivePrivilege(privilege=uc.Privilege.APPLY_TAG),
            ],
        )
        self.assertEqual(self.on_table(), {ANA: {"APPLY_TAG"}})

    def test_fifty_parallel_patches_leave_fifty_grants(self):
        groups = [f"parallel_{number}" for number in range(50)]
        sql("".join(f"CREATE GROUP {group};" for group in groups))
        wide = client(ADMIN, max_connection_pools=50, max_connections_per_pool=50)
        with ThreadPoolExecutor(50) as pool:
            list(pool.map(lambda to: wide.grants.update("table", self.table, changes=[change(to, ["SELECT"])]), groups))
        self.assertEqual(self.on_table(), {group: {"SELECT"} for group in groups})

    def test_share_permissions(self):
        admin.shares.create("monthly")
        admin.recipients.create("auditor", sharing.AuthenticationType.TOKEN)
        admin.shares.update_permissions("monthly", changes=[sharing.PermissionsChange(["SELECT"], "auditor")])
        self.assertEqual(held(admin.shares.share_permissions("monthly")), {"auditor": {"SELECT"}})
        [share] = admin.recipients.share_permissions("auditor").permissions_out
        self.assertEqual((share.share_name, held(share)), ("monthly", {"auditor": {"SELECT"}}))
        revoke = sharing.PermissionsChange(principal="auditor", remove=["SELECT"])
        admin.shares.update_permissions("monthly", changes=[revoke])
        self.assertEqual(held(admin.shares.share_permissions("monthly")), {})


class Bindings(CatalogCase):
    @classmethod
    def setUpClass(cls):
        # Databricks' workspace API has no call that makes a workspace or lists their ids.
        sql("CREATE WORKSPACE prod; CREATE WORKSPACE dev; CREATE CATALOG bound; ALTER CATALOG bound BIND WORKSPACE prod")
        [cls.prod] = admin.workspace_bindings.get("bound").workspaces
        sql("ALTER CATALOG bound BIND WORKSPACE dev")
        [cls.dev] = set(admin.workspace_bindings.get("bound").workspaces) - {cls.prod}

    def bind(self, workspace_id, binding_type):
        binding = uc.WorkspaceBinding(workspace_id, uc.WorkspaceBindingBindingType(f"BINDING_TYPE_{binding_type}"))
        admin.workspace_bindings.update_bindings("catalog", self.catalog, add=[binding])
        return binding

    def bindings(self):
        return list(admin.workspace_bindings.get_bindings("catalog", self.catalog, max_results=1))

    def test_bind_rebind_and_unbind(self):
        self.bind(self.prod, "READ_WRITE")
        dev, prod = self.bind(self.dev, "READ_WRITE"), self.bind(self.prod, "READ_ONLY")
        self.assertCountEqual(self.bindings(), [dev, prod])
        admin.workspace_bindings.update_bindings("catalog", self.catalog, remove=[dev])
        self.assertEqual(self.bindings(), [prod])

    def test_older_calls(self):
        api = admin.workspace_bindings
        self.assertEqual(api.update(self.catalog, assign_workspaces=[self.dev]).workspaces, [self.dev])
        api.update(self.catalog, assign_workspaces=[self.prod], unassign_workspaces=[self.dev])
        self.assertEqual(api.get(self.catalog).workspaces, [self.prod])

    def test_isolation_outranks_grants(self):
        grant("catalog", self.catalog, ANA, "ALL_PRIVILEGES")
        self.bind(self.prod, "READ_ONLY")
        isolated = admin.catalogs.update(self.catalog, isolation_mode=uc.CatalogIsolationMode.ISOLATED)
        self.assertEqual(isolated.isolation_mode, uc.CatalogIsolationMode.ISOLATED)
        in_prod, in_dev = client(ANA, workspace_id=str(self.prod)), client(ANA, workspace_id=str(self.dev))
        self.assertEqual(in_prod.metastores.current().workspace_id, self.prod)
        self.assertEqual(in_prod.tables.get(self.table).name, "t")
        self.assertRaises(PermissionDenied, in_prod.schemas.create, "more", self.catalog)
        self.assertRaises(NotFound, in_dev.tables.get, self.table)
        self.assertNotIn(self.catalog, names(in_dev.catalogs.list()))

    def test_only_a_manager_binds(self):
        self.let_in(ANA)
        with self.assertRaises(PermissionDenied):
            ana.workspace_bindings.update(self.catalog, assign_workspaces=[self.dev])
        self.assertEqual(self.bindings(), [])
