use serde_json::json;
use whist_rules::Record;
use whist_table::Relation;

use crate::{PASSWORD, Site, between};

#[tokio::test]
async fn a_guest_becomes_an_account_and_finds_their_history_on_another_device() {
    let site = Site::central().await;
    let mut phone = site.guest("Ann").await;
    let (table, id, mut old_cookie) = (phone.play_one_hand().await, phone.id().await, phone.clone());
    let signed_up =
        phone.submit("/sign-up", &[("name", "Åse"), ("password", PASSWORD), ("next", "/rules")]).await;
    signed_up.leads_to("/rules");
    assert!(signed_up.header("set-cookie").contains("HttpOnly; SameSite=Lax"));
    assert_eq!((phone.id().await, old_cookie.id().await), (id, None));

    let mut tablet = site.visitor();
    tablet.sign_in(" åSE ", PASSWORD).await.leads_to("/home");
    assert_eq!((tablet.id().await, phone.id().await), (id, id));
    tablet.get(&format!("/players/{}", id.unwrap())).await.says(200, &table);
}

#[tokio::test]
async fn forms_say_what_is_wrong_and_keep_the_name() {
    let site = Site::central().await;
    let (_ann, mut bo, mut newcomer) = (site.account("Ann").await, site.account("Bo").await, site.visitor());
    for (name, password, status, words) in [
        ("ANN", PASSWORD, 422, "already has that name"),
        ("Cy", "short", 400, "at least 8"),
        ("Cy", &"x".repeat(257), 400, "at most 256"),
        (" ", PASSWORD, 400, "Please enter a name"),
        (&"C".repeat(25), PASSWORD, 400, "at most 24"),
    ] {
        let answer = newcomer.submit("/sign-up", &[("name", name), ("password", password)]).await;
        answer.says(status, words).says(status, &format!("value=\"{name}\"")).lacks(password);
    }
    newcomer.submit("/sign-up", &[("name", &"x".repeat(17 << 10))]).await.says(413, "<h1>");
    newcomer.sign_in("Ann", "not the password").await.says(403, "not the right password");
    newcomer.sign_in("Nobody", PASSWORD).await.says(403, "no account with that name");
    assert_eq!(newcomer.cookie, None);

    bo.submit("/account/profile", &[("name", "ann")]).await.says(422, "already has that name");
    bo.post("/api/profile", json!({"name": "ann"})).await.says(422, "already has that name");
    bo.submit("/account/profile", &[("name", "Bodil"), ("avatar", "loon")])
        .await
        .leads_to("/account?done=profile");
    newcomer.sign_in("Bodil", PASSWORD).await.leads_to("/home");
    newcomer.get("/account").await.says(200, "aria-label=\"loon\" checked");
}

#[tokio::test]
async fn signing_in_returns_to_this_site_only() {
    let site = Site::central().await;
    site.account("Ann").await;
    let next = |page: String| between(&page, "name=\"next\" value=\"", "\"").unwrap().to_string();
    for (referer, expected) in [("/rules", "/rules"), (".example.org/rules", "/home"), ("/sign-up", "/home")]
    {
        let mut visitor = site.visitor().with("referer", &format!("{}{referer}", site.server.url));
        assert_eq!(next(visitor.get("/sign-in").await.text()), expected);
    }
    for (next, expected) in [("/t/abc", "/t/abc"), ("//example.org", "/home"), ("/\\example", "/home")] {
        let fields = [("name", "Ann"), ("password", PASSWORD), ("next", next)];
        site.visitor().submit("/sign-in", &fields).await.leads_to(expected);
    }
    site.visitor()
        .with("origin", "https://example.org")
        .sign_in("Ann", PASSWORD)
        .await
        .says(403, "another site");
}

#[tokio::test]
async fn a_guest_with_matches_is_warned_before_signing_in() {
    let site = Site::central().await;
    let (mut ann, mut guest) = (site.account("Ann").await, site.guest("Visitor").await);
    guest.get("/sign-in").await.lacks("leave_guest");
    guest.open_table(json!({"kind": "computer"})).await;
    let id = guest.id().await;
    guest.get("/sign-in").await.says(200, "You have played here as a guest");
    guest.sign_in("Ann", PASSWORD).await.says(409, "You have played here as a guest");
    guest.submit("/sign-out", &[]).await.says(422, "could not get back in");
    assert_eq!(guest.id().await, id);

    let fields = [("name", "Ann"), ("password", PASSWORD), ("leave_guest", "true")];
    guest.submit("/sign-in", &fields).await.leads_to("/home");
    assert_eq!(guest.id().await, ann.id().await);
}

#[tokio::test]
async fn sessions_end_one_at_a_time_with_a_new_password_or_all_at_once() {
    let site = Site::central().await;
    let (mut phone, mut tablet) = (site.account("Ann").await, site.visitor());
    let id = phone.id().await;
    tablet.sign_in("Ann", PASSWORD).await.leads_to("/home");
    tablet.clone().submit("/sign-out", &[]).await.leads_to("/home");
    assert_eq!((phone.id().await, tablet.id().await), (id, None));

    tablet.sign_in("Ann", PASSWORD).await.leads_to("/home");
    let table = tablet.open_table(json!({"kind": "friends"})).await;
    let mut socket = tablet.connect(&table).await;
    let change = |old, new| [("password", old), ("new_password", new)];
    phone.submit("/account/password", &change("a bad guess", "krumkake")).await.says(403, "not the right");
    phone.submit("/account/password", &change(PASSWORD, "short")).await.says(400, "at least 8");
    assert_eq!(tablet.id().await, id);
    phone.submit("/account/password", &change(PASSWORD, "krumkake")).await.leads_to("/account?done=password");
    socket.until_closed().await;
    assert_eq!((phone.id().await, tablet.id().await), (id, None));

    tablet.sign_in("Ann", PASSWORD).await.says(403, "not the right password");
    tablet.sign_in("Ann", "krumkake").await.leads_to("/home");
    tablet.clone().submit("/sign-out/everywhere", &[]).await.leads_to("/home");
    assert_eq!((phone.id().await, tablet.id().await), (None, None));
}

#[tokio::test]
async fn closed_sign_up_and_bans_are_explained() {
    let site = Site::central().await;
    let (mut ann, mut newcomer) = (site.account("Ann").await, site.visitor());
    site.store.set_sign_up_open(false).await.unwrap();
    newcomer.get("/sign-up").await.says(403, "not taking new accounts");
    newcomer.submit("/sign-up", &[("name", "Bo"), ("password", PASSWORD)]).await.says(403, "not taking new");
    newcomer.get("/").await.lacks("/sign-up");

    site.store.set_banned(ann.id().await.unwrap(), true).await.unwrap();
    assert_eq!(ann.id().await, None);
    ann.sign_in("Ann", PASSWORD).await.says(403, "has been banned");
}

#[tokio::test]
async fn guessing_one_password_is_stopped_and_troubles_nobody_else() {
    let site = Site::central().await;
    let (mut ann, _bo, mut stranger) = (site.account("Ann").await, site.account("Bo").await, site.visitor());
    for name in ["Ann", "ANN"].repeat(10) {
        stranger.sign_in(name, "guess").await.says(403, "not the right password");
    }
    let mut statuses = Vec::new();
    for _ in 0..5 {
        statuses.push(stranger.sign_in("ann", "guess").await.status);
    }
    assert!(statuses.contains(&429), "{statuses:?}");
    stranger.sign_in("Bo", PASSWORD).await.leads_to("/home");
    let change = [("password", PASSWORD), ("new_password", "krumkake")];
    ann.submit("/account/password", &change).await.leads_to("/account?done=password");
}

#[tokio::test]
async fn an_address_has_room_for_a_club_night_and_no_more() {
    let site = Site::central().await;
    let mut club = site.visitor();
    for (method, path, at_once) in
        [("POST", "/sign-in", 400), ("POST", "/sign-up", 300), ("GET", "/join/x", 400)]
    {
        let mut taken = 0;
        while club.send(method, path, "application/x-www-form-urlencoded", vec![]).await.unwrap().status
            != 429
        {
            taken += 1;
            assert!(taken < 2 * at_once, "{path} has no limit");
        }
        assert!(taken >= at_once, "{path} took only {taken}");
    }
}

#[tokio::test]
async fn a_block_can_be_undone() {
    let site = Site::central().await;
    let (mut ann, mut bo) = (site.guest("Ann").await, site.guest("Bo").await);
    let (ann_id, bo_id) = (ann.id().await.unwrap(), bo.id().await.unwrap());
    site.store.set_relation(ann_id, bo_id, Some(Relation::Blocked)).await.unwrap();
    ann.get("/account").await.says(200, "Unblock Bo");
    bo.get("/account").await.lacks("Unblock");
    ann.submit("/account/forgive", &[("player", &bo_id.to_string())])
        .await
        .leads_to("/account?done=forgiven");
    assert_eq!(site.store.relations(ann_id).await.unwrap(), []);
}

#[tokio::test]
async fn the_download_holds_every_record_and_no_secret() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    assert_eq!(ann.get("/account/data.json").await.json()["records"], json!([]));
    let finished = ann.play_one_hand().await;
    let unfinished = ann.open_table(json!({"kind": "computer"})).await;
    let token = ann.cookie.clone().unwrap().replace("whist_session=", "");
    let data = ann.get("/account/data.json").await.lacks("argon2").lacks(&token).json();
    assert_eq!(data["player"]["name"], "Ann");
    let records = data["records"].as_array().unwrap();
    let hands =
        |record: &serde_json::Value| serde_json::from_value::<Record>(record.clone()).unwrap().hands.len();
    let found: Vec<_> =
        records.iter().map(|record| (record["id"].as_str().unwrap(), hands(record))).collect();
    assert_eq!(found, [(finished.as_str(), 1), (unfinished.as_str(), 0)]);
    site.visitor().get("/account/data.json").await.says(403, "not signed in");
}

#[tokio::test]
async fn deleting_an_account_frees_the_name_and_keeps_the_match() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let (table, id) = (ann.play_one_hand().await, ann.id().await.unwrap());
    ann.submit("/account/delete", &[("password", "a bad guess")]).await.says(403, "not the right password");
    assert_eq!(ann.id().await, Some(id));
    ann.clone().submit("/account/delete", &[("password", PASSWORD)]).await.leads_to("/account?done=deleted");
    assert_eq!(ann.id().await, None);
    ann.get(&format!("/players/{id}")).await.says(404, "no such player");
    ann.get(&format!("/t/{table}/record.json")).await.says(200, "Former player").lacks("Ann");
    assert_ne!(site.account("Ann").await.id().await, Some(id));
}
