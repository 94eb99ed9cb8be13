"""Listings longer than a page give everything, once."""

from databricks.sdk.errors import InvalidParameterValue

from support import CatalogCase, admin, change, held, names, sql


class Paging(CatalogCase):
    def test_tables_past_the_servers_own_page(self):
        more = [f"t{number}" for number in range(1100)]
        sql("".join(f"CREATE TABLE {self.schema}.{name};" for name in more))
        query = {"catalog_name": self.catalog, "schema_name": "s", "max_results": 0}
        self.assertIn("next_page_token", admin.api_client.do("GET", "/api/2.1/unity-catalog/tables", query=query))
        for size in (None, 400):
            self.assertCountEqual(names(admin.tables.list(self.catalog, "s", max_results=size)), ["t", *more])

    def test_small_pages(self):
        sql("".join(f"CREATE SCHEMA {self.catalog}.s{n}; CREATE VOLUME {self.schema}.v{n};" for n in range(3)))
        self.assertCountEqual(
            names(admin.schemas.list(self.catalog, max_results=2)), ["default", "s", "s0", "s1", "s2"]
        )
        self.assertCountEqual(names(admin.volumes.list(self.catalog, "s", max_results=1)), ["v0", "v1", "v2"])
        self.assertEqual(names(admin.catalogs.list(max_results=2)), names(admin.catalogs.list()))

    def test_deleting_while_listing_skips_nothing(self):
        sql("".join(f"CREATE TABLE {self.schema}.t{number};" for number in range(5)))
        for table in admin.tables.list(self.catalog, "s", max_results=2):
            admin.tables.delete(table.full_name)
        self.assertEqual(names(admin.tables.list(self.catalog, "s")), [])

    def test_a_page_of_permissions_never_splits_a_principal(self):
        privileges = {"SELECT", "MODIFY", "APPLY_TAG", "MANAGE"}
        groups = [f"paged_{number}" for number in range(60)]
        sql("".join(f"CREATE GROUP {group};" for group in groups))
        admin.grants.update("table", self.table, changes=[change(group, privileges) for group in groups])
        first = admin.grants.get("table", self.table, max_results=150)
        second = admin.grants.get("table", self.table, max_results=150, page_token=first.next_page_token)
        self.assertIsNone(second.next_page_token)
        self.assertCountEqual([*held(first).items(), *held(second).items()], [(group, privileges) for group in groups])
        self.assertEqual(len(held(admin.grants.get("table", self.table))), 60)

    def test_bad_page_sizes(self):
        self.assertRaises(InvalidParameterValue, list, admin.catalogs.list(max_results=-1))
        self.assertRaises(InvalidParameterValue, admin.grants.get, "table", self.table, max_results=149)
