"""Access requests and their destinations."""

from databricks.sdk.errors import PermissionDenied
from databricks.sdk.service import catalog as uc

from support import ANA, CatalogCase, admin, ana, grant, held

STEWARD = uc.NotificationDestination("steward@example.com", uc.DestinationType.EMAIL)


class Requests(CatalogCase):
    def setUp(self):
        super().setUp()
        grant("catalog", self.catalog, ANA, "BROWSE")

    def send_to_steward(self, caller):
        securable = uc.Securable(self.catalog, type=uc.SecurableType.CATALOG)
        wanted = uc.AccessRequestDestinations(securable, destinations=[STEWARD])
        return caller.rfa.update_access_request_destinations(wanted, "destinations")

    def test_destinations_pass_down(self):
        self.assertRaises(PermissionDenied, self.send_to_steward, ana)
        self.assertEqual(self.send_to_steward(admin).destinations, [STEWARD])
        found = admin.rfa.get_access_request_destinations("table", self.table)
        self.assertEqual(found.destinations, [STEWARD])
        self.assertEqual(found.securable.full_name, self.table)
        self.assertFields(found.destination_source_securable, type=uc.SecurableType.CATALOG, full_name=self.catalog)

    def test_a_request_lands_in_the_inbox_and_is_granted(self):
        wanted = uc.SecurablePermissions(["SELECT"], uc.Securable(self.table, type=uc.SecurableType.TABLE))
        request = uc.CreateAccessRequest(comment="For the quarterly report", securable_permissions=[wanted])
        [response] = ana.rfa.batch_create_access_requests(requests=[request]).responses
        self.assertEqual(response.behalf_of.id, ana.current_user.me().id)
        self.assertEqual([item.securable.full_name for item in response.request_destinations], [self.table])
        self.assertEqual(held(admin.grants.get("table", self.table)), {})

        [waiting] = admin.api_client.do("GET", "/api/v1/requests", query={"box": "inbox"})["items"]
        admin.api_client.do("POST", f"/api/v1/requests/{waiting['id']}/approve", body={})
        self.assertEqual(held(admin.grants.get("table", self.table)), {ANA: {"SELECT"}})
