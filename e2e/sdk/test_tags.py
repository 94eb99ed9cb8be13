"""Tags and tag policies."""

from databricks.sdk.errors import BadRequest, NotFound, PermissionDenied
from databricks.sdk.service.catalog import EntityTagAssignment
from databricks.sdk.service.tags import TagPolicy, Value

from support import ANA, CatalogCase, admin, ana, grant, names, sql

tags, policies = admin.entity_tag_assignments, admin.tag_policies


class Tags(CatalogCase):
    def tag(self, key, value):
        return EntityTagAssignment(self.table, key, "tables", tag_value=value)

    def test_every_entity_type(self):
        sql(f"CREATE VOLUME {self.schema}.v")
        for entity_type, name in {
            "catalogs": self.catalog,
            "schemas": self.schema,
            "tables": self.table,
            "columns": f"{self.table}.email",
            "volumes": f"{self.schema}.v",
        }.items():
            with self.subTest(entity_type):
                made = tags.create(EntityTagAssignment(name, "team", entity_type, tag_value="emea"))
                self.assertFields(made, entity_type=entity_type, entity_name=name, tag_key="team", tag_value="emea")
                tags.create(EntityTagAssignment(name, "tier", entity_type, tag_value="gold"))
                made.tag_value = "apac"
                tags.update(entity_type, name, "team", made, "tag_value")
                self.assertEqual(
                    {tag.tag_key: tag.tag_value for tag in tags.list(entity_type, name, max_results=1)},
                    {"team": "apac", "tier": "gold"},
                )
                tags.delete(entity_type, name, "team")
                self.assertRaises(NotFound, tags.get, entity_type, name, "team")

    def test_key_with_a_slash_and_a_space(self):
        tags.create(self.tag("cost centre/eu", "42"))
        self.assertEqual(tags.get("tables", self.table, "cost centre/eu").tag_value, "42")

    def test_tagging_takes_apply_tag(self):
        self.let_in(ANA)
        grant("table", self.table, ANA, "SELECT")
        self.assertRaises(PermissionDenied, ana.entity_tag_assignments.create, self.tag("team", "emea"))
        grant("table", self.table, ANA, "APPLY_TAG")
        self.assertEqual(ana.entity_tag_assignments.create(self.tag("team", "emea")).tag_value, "emea")

    def test_a_policy_limits_the_values(self):
        policy = TagPolicy("level", values=[Value("public")])
        self.assertRaises(PermissionDenied, ana.tag_policies.create_tag_policy, policy)
        self.assertEqual(names(policies.create_tag_policy(policy).values), ["public"])
        self.assertRaises(BadRequest, tags.create, self.tag("level", "internal"))

        policy.values.append(Value("internal"))
        policies.update_tag_policy("level", policy, "values")
        self.assertCountEqual(names(policies.get_tag_policy("level").values), ["public", "internal"])
        self.assertEqual(tags.create(self.tag("level", "internal")).tag_value, "internal")

        policies.create_tag_policy(TagPolicy("pii"))
        self.assertCountEqual([item.tag_key for item in policies.list_tag_policies(page_size=1)], ["level", "pii"])
        policies.delete_tag_policy("level")
        self.assertRaises(NotFound, policies.get_tag_policy, "level")
