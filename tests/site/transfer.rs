//! Moving to another device.

use std::net::SocketAddr;

use serde_json::{Value, json};
use whist_server::{App, Config, Door};
use whist_store::{Store, TransferCode, testing::TestDatabase};
use whist_table::PlayerId;

use crate::{Answer, PASSWORD, Person, Server, Site, between, common::fake_clock};

impl Person {
    async fn offer(&mut self, table: Option<&str>) -> String {
        let answer = self.post("/api/transfers", json!({"table": table})).await;
        answer.json()["code"].as_str().unwrap_or_else(|| panic!("{}", answer.text())).into()
    }

    /// Gives a code, and returns the number that this device then shows.
    async fn ask(&mut self, code: &str) -> String {
        self.submit(&format!("/move/{code}"), &[("leave_guest", "true")]).await.leads_to("/move");
        between(&self.get("/move").await.text(), "class=\"digits\">", "<").unwrap().into()
    }

    async fn confirm(&mut self, code: &str, number: &str) -> Answer {
        self.post(&format!("/api/transfers/{code}/confirm"), json!({"number": number})).await
    }

    async fn stage(&mut self, code: &str) -> Value {
        self.get(&format!("/api/transfers/{code}")).await.json()
    }

    /// The whole move. Gives the new device's last answer.
    async fn move_to(&mut self, new: &mut Person) -> Answer {
        let code = self.offer(None).await;
        self.confirm(&code, &new.ask(&code).await).await.says(200, "confirmed");
        new.get("/move").await
    }
}

#[tokio::test]
async fn a_guest_goes_on_at_another_device_and_another_node() {
    let site = Site::central().await;
    let other_node = Server::central(site._database.url());
    let (mut old, mut new) = (site.guest("Ann").await, site.visitor().at(&other_node.url));
    let finished = old.play_one_hand().await;
    let table = old.open_table(json!({"kind": "friends"})).await;
    old.open_table(json!({"kind": "computer"})).await;
    let code = old.offer(Some(&table)).await;
    old.get(&format!("/api/transfers/{code}/qr.svg")).await.says(200, "<svg");

    let link = format!("/move/{code}");
    site.visitor().get(&link).await.says(200, "Ann");
    old.get(&link).await.leads_to(&format!("/t/{table}"));
    new.get(&format!("/join?code=+{}-{}", &code[..4], &code[4..])).await.leads_to(&link);
    new.get(&link).await.says(200, "Yes, this is me").lacks(&table);
    assert_eq!(old.stage(&code).await, "offered", "looking at a link asks for nothing");

    let number = new.ask(&code).await;
    assert_eq!(new.ask(&code).await, number, "a second tap");
    assert_eq!((old.stage(&code).await, new.id().await), (json!("asked"), None));
    assert_eq!(new.get("/api/arriving").await.json(), true);
    for _tap in 0..2 {
        old.confirm(&code, &number).await.says(200, "confirmed");
    }
    assert_eq!(new.get("/api/arriving").await.json(), false);
    // The first answer is lost on the way.
    new.clone().get("/move").await;
    new.get("/move").await.leads_to(&format!("/t/{table}"));

    let id = old.id().await.unwrap();
    assert_eq!(new.id().await, Some(id));
    new.get(&format!("/players/{id}")).await.says(200, &finished);
    assert_eq!(new.connect(&table).await.seat(), "S");
    site.visitor().submit(&link, &[]).await.says(404, "works only once");
}

#[tokio::test]
async fn an_overseen_code_takes_nothing() {
    let site = Site::central().await;
    let (mut old, mut new, mut onlooker) = (site.guest("Ann").await, site.visitor(), site.guest("Eve").await);
    let (code, eve) = (old.offer(None).await, onlooker.id().await);
    let (theirs, ours) = (onlooker.ask(&code).await, new.ask(&code).await);
    assert_ne!(theirs, ours);
    onlooker.confirm(&code, &theirs).await.says(404, "no longer works");
    onlooker.post(&format!("/api/transfers/{code}/cancel"), json!({})).await.says(404, "no longer works");
    for wrong in ["", "99", "abc", "99999999999"] {
        old.confirm(&code, wrong).await.says(422, "not the number");
    }
    for _ in 0..3 {
        site.visitor().ask(&code).await;
    }
    site.visitor().submit(&format!("/move/{code}"), &[]).await.says(429, "Too many devices");

    old.confirm(&code, &ours).await.says(200, "confirmed");
    old.confirm(&code, &theirs).await;
    onlooker.get("/move").await.says(404, "has been used");
    new.get("/move").await.leads_to("/home");
    assert_eq!((onlooker.id().await, new.id().await), (eve, old.id().await));
}

#[tokio::test]
async fn a_move_that_is_refused_or_never_answered_changes_nothing() {
    let site = Site::central().await;
    let (mut old, mut new) = (site.guest("Ann").await, site.visitor());
    let code = old.offer(None).await;
    let number = new.ask(&code).await;
    old.post(&format!("/api/transfers/{code}/cancel"), json!({})).await;
    old.confirm(&code, &number).await.says(200, "cancelled");
    new.get("/move").await.says(404, "cancelled on the old device");

    let code = old.offer(None).await;
    let number = new.ask(&code).await;
    let serve = ["serve", "--log", "error", "--database", site._database.url()];
    let later = Server::start_under(fake_clock("FAKETIME=+301"), &serve);
    old.at(&later.url).confirm(&code, &number).await.says(200, "expired");
    new.at(&later.url).get("/move").await.says(404, "ran out");
    site.visitor().at(&later.url).get(&format!("/move/{code}")).await.says(404, "ran out").lacks("Ann");
    assert_eq!(new.id().await, None);

    let code = TransferCode::parse(&code).unwrap();
    for (days, kept) in [(0, true), (2, false)] {
        site.store.clean_up(whist_store::now() + days * 86_400_000).await.unwrap();
        assert_eq!(site.store.transfer(&code).await.unwrap().is_some(), kept);
    }
    new.get("/move/1234").await.says(404, "eight digits");
    new.get("/join?code=1234").await.says(404, "eight digits");
}

#[tokio::test]
async fn whoever_was_on_the_new_device_is_told_first() {
    let site = Site::central().await;
    let (mut ann, mut guest, mut member) =
        (site.account("Ann").await, site.guest("Bo").await, site.account("Cy").await);
    let table = ann.open_table(json!({"kind": "computer"})).await;
    guest.open_table(json!({"kind": "computer"})).await;
    let link = format!("/move/{}", ann.offer(None).await);
    guest.get(&link).await.says(200, "Leave those matches behind");
    guest.submit(&link, &[]).await.says(409, "read the note");
    member.get(&link).await.says(200, "will be signed out here").lacks("Leave those");

    for device in [&mut guest, &mut member] {
        let mut before = device.clone();
        assert_eq!(ann.move_to(device).await.table(), table);
        assert_eq!((device.id().await, before.id().await), (ann.id().await, None));
    }
    site.visitor().sign_in("Cy", PASSWORD).await.leads_to("/home");
    ann.submit("/sign-out/everywhere", &[]).await;
    guest.get("/move").await.says(404, "has been used");
    assert_eq!(guest.id().await, None);
}

#[tokio::test]
async fn a_guest_can_sign_the_other_devices_out() {
    let site = Site::central().await;
    let (mut old, mut new) = (site.guest("Ann").await, site.visitor());
    old.get("/account").await.says(200, "Move to another device").lacks("my other devices");
    old.move_to(&mut new).await;
    new.get("/account").await.says(200, "Sign out my other devices");
    new.submit("/account/forget-devices", &[]).await.leads_to("/account?done=signed-out");
    assert!(old.id().await.is_none() && new.id().await.is_some());
}

#[tokio::test]
async fn a_banned_or_deleted_player_does_not_move() {
    let site = Site::central().await;
    for banned in [true, false] {
        let (mut old, mut new) = (site.guest("Ann").await, site.visitor());
        let (id, code) = (old.id().await.unwrap(), old.offer(None).await);
        let number = new.ask(&code).await;
        let removed =
            if banned { site.store.set_banned(id, true).await } else { site.store.delete_player(id).await };
        removed.unwrap();
        assert_eq!(old.confirm(&code, &number).await.status, 403);
        new.get(&format!("/move/{code}")).await.says(404, "does not work").lacks("Ann");
        new.get("/move").await.leads_to("/home");
        assert_eq!(new.id().await, None);
    }
}

#[tokio::test]
async fn codes_are_rationed_and_stored_only_as_hashes() {
    let site = Site::central().await;
    let (mut old, mut new) = (site.guest("Ann").await, site.visitor());
    let code = old.offer(None).await;
    new.ask(&code).await;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup.db");
    whist_store::backup::back_up(site._database.url(), &file).await.unwrap();
    let stored = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
    let token = new.cookie.as_ref().unwrap().strip_prefix("whist_move=").unwrap();
    assert!(!stored.contains(&code) && !stored.contains(token));
    let copy = Store::open(&format!("sqlite://{}", file.display())).await.unwrap();
    assert!(copy.transfer_request(token).await.unwrap().is_some());

    let mut statuses = Vec::new();
    for _ in 0..15 {
        statuses.push(old.post("/api/transfers", json!({})).await.status);
    }
    assert_eq!((statuses[8], statuses.contains(&429)), (200, true));
}

/// In this process and on loopback, since a test machine need not have a home network.
#[tokio::test]
async fn the_owners_phone_gets_the_profile_and_none_of_the_powers() {
    let database = TestDatabase::sqlite();
    let store = Store::open(database.url()).await.unwrap();
    let app = App::start(store.clone(), Config::default()).await;
    let open = async |door: fn(SocketAddr) -> Door| {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        app.listen(listener, door(address));
        Person::visitor(&format!("http://{address}"))
    };
    let (mut owner, mut phone) =
        (open(|address| Door::Owner(address.port())).await, open(Door::HomeNetwork).await);
    let mut guest = Person::guest(&phone.url, "Bo").await;
    let table = owner.open_table(json!({"kind": "computer"})).await;
    assert!(owner.post("/api/transfers", json!({})).await.json().is_null(), "the switch is off");

    let code = store.offer_transfer(PlayerId::LOCAL, None).await.unwrap();
    owner.confirm(code.as_str(), &phone.ask(code.as_str()).await).await.says(200, "confirmed");
    assert_eq!(phone.get("/move").await.table(), table);
    let seen = phone.connect(&table).await;
    assert_eq!((seen.seat(), &seen.hello["server"]["owner"]), ("S", &json!(false)));
    assert_eq!(phone.post("/api/quit", json!({})).await.status, 403);
    assert_eq!(phone.post("/api/network", json!({"open": false})).await.status, 403);
    assert_eq!(phone.get("/api/network").await.status, 403);
    phone.get("/account").await.lacks("Delete");
    phone.submit("/account/delete", &[]).await.says(403, "belongs to the computer");

    owner.get(&format!("/move/{}", guest.offer(None).await)).await.says(403, "always plays as");
    // Cookies know no ports, so the owner's browser may send one that is not theirs to keep.
    Person { cookie: phone.cookie.clone(), ..owner }.submit("/account/forget-devices", &[]).await;
    assert_eq!(phone.id().await, None);
}
