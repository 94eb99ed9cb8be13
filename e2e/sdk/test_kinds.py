"""Each kind of securable is created, read, listed, changed and deleted."""

import json
import time

from databricks.sdk.errors import BadRequest, NotFound
from databricks.sdk.service import catalog as uc
from databricks.sdk.service import sharing
from databricks.sdk.service.cleanrooms import CleanRoom

from support import ADMIN, ANA, CatalogCase, admin, names, sql

SECRET = "never-to-be-kept"
ROLE = "arn:aws:iam::123456789012:role/reader"


class Kinds(CatalogCase):
    def assertLifeCycle(self, made, get, listing, update, delete, renames=True):
        """`update` takes the full name and the fields to change."""
        name = getattr(made, "full_name", None) or made.name
        self.assertFields(made, owner=ADMIN, created_by=ADMIN)
        self.assertAlmostEqual(made.created_at / 1000, time.time(), delta=3600)
        self.assertEqual(get(name), made)
        self.assertIn(made.name, names(listing()))
        self.assertNotIn(SECRET, json.dumps([item.as_dict() for item in (made, *listing())]))

        if renames:
            self.assertEqual(update(name, new_name=f"{made.name}_2").name, f"{made.name}_2")
            self.assertRaises(NotFound, get, name)
            name += "_2"
        update(name, owner=ANA)
        self.assertFields(get(name), owner=ANA, comment=made.comment)

        delete(name)
        self.assertRaises(NotFound, get, name)
        self.assertRaises(NotFound, delete, name)
        self.assertNotIn(name.rpartition(".")[2], names(listing()))

    def assertStandardLifeCycle(self, made, api, *parents, **options):
        self.assertLifeCycle(made, api.get, lambda: api.list(*parents), api.update, api.delete, **options)

    def location(self):
        url = f"s3://{self.catalog.replace('_', '-')}/data"
        admin.storage_credentials.create(f"{self.catalog}_key", aws_iam_role=uc.AwsIamRoleRequest(ROLE))
        return admin.external_locations.create(f"{self.catalog}_files", url, f"{self.catalog}_key", comment="Raw")

    def test_catalog(self):
        made = admin.catalogs.create("sales", comment="Sales", properties={"team": "emea"})
        self.assertFields(
            made,
            full_name="sales",
            comment="Sales",
            properties={"team": "emea"},
            catalog_type=uc.CatalogType.MANAGED_CATALOG,
            isolation_mode=uc.CatalogIsolationMode.OPEN,
            metastore_id=admin.metastores.summary().metastore_id,
        )
        self.assertStandardLifeCycle(made, admin.catalogs)

    def test_comment_and_properties_change(self):
        admin.catalogs.update(self.catalog, comment="Größe", properties={"a": "1"})
        self.assertFields(admin.catalogs.get(self.catalog), comment="Größe", properties={"a": "1"})

    def test_full_catalog_takes_force(self):
        self.assertRaises(BadRequest, admin.catalogs.delete, self.catalog)
        self.assertTrue(admin.tables.exists(self.table).table_exists)
        admin.catalogs.delete(self.catalog, force=True)
        self.assertRaises(NotFound, admin.tables.get, self.table)

    def test_schema(self):
        made = admin.schemas.create("größe", self.catalog, comment="Sizes")
        self.assertFields(made, full_name=f"{self.catalog}.größe", catalog_name=self.catalog, comment="Sizes")
        self.assertStandardLifeCycle(made, admin.schemas, self.catalog)

    def test_external_table(self):
        path = f"{self.location().url}/events"
        column = uc.ColumnInfo(name="id", type_text="bigint", type_name=uc.ColumnTypeName.LONG, position=0)
        made = admin.tables.create(
            "events", self.catalog, "s", uc.TableType.EXTERNAL, uc.DataSourceFormat.DELTA, path, columns=[column]
        )
        self.assertFields(made, table_type=uc.TableType.EXTERNAL, storage_location=path, schema_name="s")
        self.assertFields(made.columns[0], name="id", type_name=uc.ColumnTypeName.LONG, position=0)
        self.assertStandardLifeCycle(made, admin.tables, self.catalog, "s", renames=False)

    def test_tables_and_views_made_in_sql(self):
        sql(f"CREATE VIEW {self.schema}.v AS SELECT id FROM {self.table}")
        table = admin.tables.get(self.table)
        self.assertFields(table, table_type=uc.TableType.MANAGED, comment="Orders")
        self.assertFields(table.columns[1], name="email", type_name=uc.ColumnTypeName.STRING, comment="Where to write")
        self.assertEqual(admin.tables.get(f"{self.schema}.v").view_definition, f"SELECT id FROM {self.table}")
        self.assertEqual(
            {summary.full_name: summary.table_type for summary in admin.tables.list_summaries(self.catalog)},
            {self.table: uc.TableType.MANAGED, f"{self.schema}.v": uc.TableType.VIEW},
        )
        self.assertFalse(admin.tables.exists(f"{self.schema}.absent").table_exists)
        self.assertFalse(any(item.columns for item in admin.tables.list(self.catalog, "s", omit_columns=True)))

    def test_volume(self):
        volumes = admin.volumes
        made = volumes.create(self.catalog, "s", "files", uc.VolumeType.MANAGED, comment="Scans")
        self.assertFields(made, volume_type=uc.VolumeType.MANAGED, comment="Scans")
        self.assertLifeCycle(
            made, volumes.read, lambda: volumes.list(self.catalog, "s"), volumes.update, volumes.delete
        )

    def test_only_an_external_volume_has_a_path(self):
        path = f"{self.location().url}/scans"
        with self.assertRaises(BadRequest):
            admin.volumes.create(self.catalog, "s", "scans", uc.VolumeType.MANAGED, storage_location=path)
        made = admin.volumes.create(self.catalog, "s", "scans", uc.VolumeType.EXTERNAL, storage_location=path)
        self.assertFields(made, volume_type=uc.VolumeType.EXTERNAL, storage_location=path)

    def test_function(self):
        made = admin.functions.create(
            uc.CreateFunction(
                name="twice",
                catalog_name=self.catalog,
                schema_name="s",
                input_params=uc.FunctionParameterInfos([uc.FunctionParameterInfo("x", "int", uc.ColumnTypeName.INT, 0)]),
                data_type=uc.ColumnTypeName.INT,
                full_data_type="int",
                routine_body=uc.CreateFunctionRoutineBody.SQL,
                routine_definition="x * 2",
                parameter_style=uc.CreateFunctionParameterStyle.S,
                is_deterministic=True,
                sql_data_access=uc.CreateFunctionSqlDataAccess.CONTAINS_SQL,
                is_null_call=False,
                security_type=uc.CreateFunctionSecurityType.DEFINER,
                specific_name="twice",
            )
        )
        self.assertFields(made, full_name=f"{self.schema}.twice", routine_definition="x * 2")
        self.assertStandardLifeCycle(made, admin.functions, self.catalog, "s", renames=False)

    def test_model(self):
        models = admin.registered_models
        made = models.create(name="churn", catalog_name=self.catalog, schema_name="s", comment="Weekly")
        self.assertFields(made, full_name=f"{self.schema}.churn", comment="Weekly")
        self.assertIn(made.full_name, [model.full_name for model in models.list()])
        self.assertLifeCycle(
            made,
            models.get,
            lambda: models.list(catalog_name=self.catalog, schema_name="s"),
            models.update,
            models.delete,
        )

    def test_model_versions(self):
        model, versions = f"{self.schema}.m", admin.model_versions
        sql(f"CREATE MODEL {model}; ALTER MODEL {model} ADD VERSION; ALTER MODEL {model} ADD VERSION")
        self.assertCountEqual([item.version for item in versions.list(model, max_results=1)], [1, 2])
        versions.update(model, 2, comment="Better")
        self.assertFields(versions.get(model, 2), model_name="m", version=2, comment="Better")
        versions.delete(model, 1)
        self.assertRaises(NotFound, versions.get, model, 1)
        self.assertEqual([item.version for item in versions.list(model)], [2])

    def test_storage_credential(self):
        principal = uc.AzureServicePrincipal("directory", "application", client_secret=SECRET)
        made = admin.storage_credentials.create("lake_key", azure_service_principal=principal, comment="Lake")
        self.assertEqual(made.comment, "Lake")
        self.assertStandardLifeCycle(made, admin.storage_credentials)

    def test_credentials_of_both_purposes(self):
        api = admin.credentials
        for purpose, other in (list(uc.CredentialPurpose), reversed(uc.CredentialPurpose)):
            with self.subTest(purpose):
                made = api.create_credential(
                    f"for_{purpose.value.lower()}", purpose=purpose, aws_iam_role=uc.AwsIamRole(role_arn=ROLE)
                )
                self.assertEqual(made.purpose, purpose)
                self.assertNotIn(made.name, names(api.list_credentials(purpose=other)))
                self.assertLifeCycle(
                    made, api.get_credential, api.list_credentials, api.update_credential, api.delete_credential
                )

    def test_external_location(self):
        made = self.location()
        self.assertFields(made, credential_name=f"{self.catalog}_key", comment="Raw")
        self.assertRaises(BadRequest, admin.storage_credentials.delete, made.credential_name)
        self.assertStandardLifeCycle(made, admin.external_locations)

    def test_connection_and_foreign_catalog(self):
        api, options = admin.connections, {"host": "db.example.com", "port": "5432", "password": SECRET}
        made = api.create("orders_db", uc.ConnectionType.POSTGRESQL, options)
        self.assertFields(
            made, connection_type=uc.ConnectionType.POSTGRESQL, options={"host": "db.example.com", "port": "5432"}
        )
        foreign = admin.catalogs.create("mirror", connection_name="orders_db", options={"database": "orders"})
        self.assertFields(foreign, catalog_type=uc.CatalogType.FOREIGN_CATALOG, connection_name="orders_db")
        admin.catalogs.delete("mirror", force=True)
        self.assertLifeCycle(
            made, api.get, api.list, lambda name, **fields: api.update(name, options, **fields), api.delete
        )

    def test_share(self):
        api = admin.shares
        made = api.create("partners", comment="Monthly")
        self.assertLifeCycle(made, api.get, api.list_shares, api.update, api.delete)

    def test_assets_of_a_share(self):
        def assets_after(action):
            asset = sharing.SharedDataObject(self.table, data_object_type=sharing.SharedDataObjectDataObjectType.TABLE)
            admin.shares.update("assets", updates=[sharing.SharedDataObjectUpdate(action, asset)])
            return names(admin.shares.get("assets", include_shared_data=True).objects)

        admin.shares.create("assets")
        self.assertEqual(assets_after(sharing.SharedDataObjectUpdateAction.ADD), [self.table])
        self.assertRaises(BadRequest, admin.tables.delete, self.table)
        self.assertEqual(assets_after(sharing.SharedDataObjectUpdateAction.REMOVE), [])

    def test_recipient(self):
        made = admin.recipients.create("acme", sharing.AuthenticationType.TOKEN, sharing_code=SECRET)
        self.assertEqual(made.authentication_type, sharing.AuthenticationType.TOKEN)
        self.assertStandardLifeCycle(made, admin.recipients)

    def test_provider_and_shared_catalog(self):
        profile = json.dumps({"shareCredentialsVersion": 1, "bearerToken": SECRET})
        made = admin.providers.create("weather", sharing.AuthenticationType.TOKEN, recipient_profile_str=profile)
        mounted = admin.catalogs.create("forecasts", provider_name="weather", share_name="daily")
        self.assertFields(
            mounted, catalog_type=uc.CatalogType.DELTASHARING_CATALOG, provider_name="weather", share_name="daily"
        )
        admin.catalogs.delete("forecasts", force=True)
        self.assertStandardLifeCycle(made, admin.providers)

    def test_external_metadata(self):
        api = admin.external_metadata
        board = uc.ExternalMetadata("board", uc.SystemType.TABLEAU, "dashboard", description="Old")
        made = api.create_external_metadata(board)
        self.assertFields(made, system_type=uc.SystemType.TABLEAU, entity_type="dashboard", owner=ADMIN)
        board.description, board.entity_type = "New", "outside the mask"
        api.update_external_metadata("board", board, "description")
        self.assertFields(api.get_external_metadata("board"), description="New", entity_type="dashboard")
        self.assertEqual(names(api.list_external_metadata()), ["board"])
        api.delete_external_metadata("board")
        self.assertRaises(NotFound, api.get_external_metadata, "board")

    def test_clean_room(self):
        api = admin.clean_rooms
        made = api.create(CleanRoom(name="joint", comment="Old")).response
        self.assertFields(made, name="joint", comment="Old", owner=ADMIN)
        api.update("joint", clean_room=CleanRoom(comment="New", owner=ANA))
        self.assertFields(api.get("joint"), comment="New", owner=ANA)
        self.assertEqual(names(api.list()), ["joint"])
        api.delete("joint")
        self.assertRaises(NotFound, api.get, "joint")

    def test_metastore(self):
        summary = admin.metastores.summary()
        self.assertFields(summary, name="metastore", owner=ADMIN)
        self.assertFields(admin.metastores.current(), metastore_id=summary.metastore_id, default_catalog_name="main")
        self.assertEqual([item.metastore_id for item in admin.metastores.list()], [summary.metastore_id])
        self.assertRaises(NotFound, admin.metastores.get, "another")
        admin.metastores.update(summary.metastore_id, owner=ANA)
        self.addCleanup(admin.metastores.update, summary.metastore_id, owner=ADMIN)
        self.assertEqual(admin.metastores.get(summary.metastore_id).owner, ANA)
