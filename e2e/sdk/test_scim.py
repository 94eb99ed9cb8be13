"""Users, groups, service principals and Me."""

from databricks.sdk import AccountClient
from databricks.sdk.errors import NotFound, PermissionDenied, ResourceConflict, Unauthenticated
from databricks.sdk.service.iam import ComplexValue, Patch, PatchOp, PatchSchema

from support import ADMIN, ANA, BOB, LEAVER, CatalogCase, admin, ana, bob, client, config, grant, held, sql, token_of

APPLICATION = "11111111-2222-3333-4444-555555555555"


def patch(api, principal_id, op, path=None, value=None):
    api.patch(principal_id, operations=[Patch(op, path, value)], schemas=list(PatchSchema))


def id_of(email):
    [user] = admin.users.list(filter=f'userName eq "{email}"')
    return user.id


class Scim(CatalogCase):
    def test_me(self):
        self.assertFields(ana.current_user.me(), id=id_of(ANA), user_name=ANA, active=True)

    def test_user(self):
        made = admin.users.create(user_name="cy@example.com", display_name="Cy", external_id="e-1")
        self.assertFields(made, user_name="cy@example.com", display_name="Cy", external_id="e-1", active=True)
        self.assertRaises(ResourceConflict, admin.users.create, user_name="cy@example.com")
        admin.users.update(made.id, user_name="cy@example.com", display_name="Cyrus", active=False)
        self.assertFields(admin.users.get(made.id), display_name="Cyrus", active=False)
        admin.users.delete(made.id)
        self.assertRaises(NotFound, admin.users.get, made.id)

    def test_membership_gives_and_ends_access(self):
        group = admin.groups.create(display_name="readers", members=[ComplexValue(value=id_of(ANA))])
        self.let_in("readers")
        grant("table", self.table, "readers", "SELECT")
        self.assertEqual(ana.tables.get(self.table).name, "t")
        self.assertIn("readers", [item.display for item in ana.current_user.me().groups])

        patch(admin.groups, group.id, PatchOp.ADD, "members", [{"value": id_of(BOB)}])
        patch(admin.groups, group.id, PatchOp.REMOVE, f'members[value eq "{id_of(ANA)}"]')
        self.assertEqual([member.value for member in admin.groups.get(group.id).members], [id_of(BOB)])
        self.assertRaises(NotFound, ana.tables.get, self.table)
        self.assertEqual(bob.tables.get(self.table).name, "t")

        admin.groups.delete(group.id)
        self.assertRaises(NotFound, admin.groups.get, group.id)
        self.assertRaises(NotFound, bob.tables.get, self.table)

    def test_service_principal_is_granted_by_application_id(self):
        api = admin.service_principals
        made = api.create(application_id=APPLICATION, display_name="Nightly load")
        self.assertFields(api.get(made.id), application_id=APPLICATION, display_name="Nightly load")
        self.assertEqual([item.id for item in api.list(filter=f'applicationId eq "{APPLICATION}"')], [made.id])
        self.assertEqual(held(grant("table", self.table, APPLICATION, "SELECT")), {APPLICATION: {"SELECT"}})
        api.delete(made.id)
        self.assertRaises(NotFound, api.get, made.id)

    def test_a_leavers_token_ends_at_once(self):
        leaver, leaver_id = client(LEAVER), id_of(LEAVER)
        patch(admin.users, leaver_id, PatchOp.REPLACE, "active", "False")
        self.assertRaises(Unauthenticated, leaver.catalogs.get, "main")
        patch(admin.users, leaver_id, PatchOp.REPLACE, value={"active": True})
        self.assertEqual(leaver.catalogs.get("main").name, "main")

        admin.tables.update(self.table, owner=LEAVER)
        admin.users.delete(leaver_id)
        self.assertRaises(Unauthenticated, leaver.catalogs.get, "main")
        self.assertEqual(admin.tables.get(self.table).owner, LEAVER)

    def test_paging(self):
        emails = [f"paged{number}@example.com" for number in range(7)]
        sql("".join(f"CREATE USER `{email}`;" for email in emails))
        for api in (admin.users, admin.users_v2):
            self.assertCountEqual([user.user_name for user in api.list(filter='userName sw "paged"', count=3)], emails)

    def test_account_paths(self):
        account = AccountClient(config=config(token_of(ADMIN)))
        made = account.groups.create(display_name="from the account")
        self.assertEqual(admin.groups.get(made.id).display_name, "from the account")
        self.assertIn(ANA, [user.user_name for user in account.users.list()])

    def test_only_an_account_admin_writes(self):
        self.assertRaises(PermissionDenied, ana.users.create, user_name="friend@example.com")
        self.assertRaises(PermissionDenied, ana.users.delete, id_of(BOB))
