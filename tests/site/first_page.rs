use serde_json::json;
use whist_table::Relation;

use crate::{Server, Site, between};

#[tokio::test]
async fn one_press_opens_a_table_that_can_be_taken_up_again() {
    let site = Site::central().await;
    let mut newcomer = site.visitor();
    newcomer.get("/").await.says(200, ">Play the computer<").says(200, ">Play with friends<");
    assert_eq!(newcomer.cookie, None, "looking makes no guest");
    for (kind, stage) in [("computer", "playing"), ("friends", "waiting"), ("open", "waiting")] {
        let table = newcomer.submit("/play", &[("kind", kind)]).await.table();
        let socket = newcomer.connect(&table).await;
        assert_eq!((&socket.table["kind"], &socket.table["stage"]), (&json!(kind), &json!(stage)));
        newcomer.get("/").await.says(200, &format!("id=\"own-{table}\""));
    }
    let table = newcomer.submit("/play", &[("kind", "computer"), ("partner", "pip")]).await.table();
    assert_eq!(newcomer.connect(&table).await.table["seats"]["N"]["name"], "Pip");
    newcomer.get("/play").await.leads_to("/home");
}

#[tokio::test]
async fn play_now_is_rated_only_when_an_account_asks() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    for (preset, rated) in [("classic", true), ("norwegian", false)] {
        let fields = [("kind", "quick"), ("preset", preset), ("rated", "true")];
        let table = ann.submit("/play", &fields[..if rated { 3 } else { 2 }]).await.table();
        let setup = ann.connect(&table).await.table["setup"].take();
        assert_eq!((&setup["rules"]["preset"], &setup["rated"]), (&json!(preset), &json!(rated)));
    }
    site.visitor().get("/").await.lacks("name=\"rated\"").says(200, "Sign in to join");
    site.visitor()
        .submit("/play", &[("kind", "quick"), ("rated", "true")])
        .await
        .says(403, "with an account");
    ann.submit("/play", &[("kind", "quick"), ("preset", "bridge")]).await.says(422, "bridge");
}

#[tokio::test]
async fn a_code_finds_its_table_however_it_is_typed() {
    let site = Site::central().await;
    let (mut host, mut friend) = (site.guest("Ann").await, site.visitor());
    let table = host.open_table(json!({"kind": "friends"})).await;
    let code = host.connect(&table).await.table["code"].as_str().unwrap().to_lowercase();
    assert_eq!(friend.get(&format!("/join/{code}")).await.table(), table);
    assert_eq!(friend.get(&format!("/join?code=+{}-{}", &code[..3], &code[3..])).await.table(), table);
    friend.get("/join").await.says(200, "Table code");
    friend.get("/join?code=%22%3E%3Cb%3E").await.says(404, "No table has that code").lacks("<b>");
}

#[tokio::test]
async fn the_lobby_lists_public_tables_but_none_across_a_block() {
    let site = Site::central().await;
    let (mut ann, mut bo, mut cy) = (site.guest("Ann").await, site.guest("Bo").await, site.guest("Cy").await);
    let private = ann.open_table(json!({"kind": "friends"})).await;
    let open = || json!({"kind": "open"});
    let (anns, bos, cys) =
        (ann.open_table(open()).await, bo.open_table(open()).await, cy.open_table(open()).await);
    let mut playing = cy.connect(&cys).await;
    playing.act(json!({"type": "start"})).await;

    let lobby = site.visitor().get("/lobby").await.lacks(&private).text();
    let row = |table: &str| between(&lobby, &format!("id=\"open-{table}\""), "</li>").unwrap();
    assert!(row(&anns).contains("3 free seats") && row(&anns).contains(">Join<"));
    assert!(row(&cys).contains(">Watch<"));

    let (ann_id, bo_id) = (ann.id().await.unwrap(), bo.id().await.unwrap());
    site.store.set_relation(ann_id, bo_id, Some(Relation::Blocked)).await.unwrap();
    ann.get("/").await.says(200, &cys).lacks(&bos);
    bo.get("/lobby").await.says(200, &cys).lacks(&anns);
    cy.get(&format!("/players/{ann_id}")).await.says(200, "Ann").lacks(&private);
}

#[tokio::test]
async fn the_private_game_leaves_out_what_needs_a_central_server() {
    let site = Site::start(Server::private).await;
    let mut owner = site.visitor();
    let table = owner.get("/").await.table();
    let home = owner.get("/home").await;
    home.says(200, ">Play with friends<").says(200, &table).says(200, "/players/1");
    for absent in ["Play now", "/sign-", "/leaderboard", "Open tables", "Table code"] {
        home.lacks(absent);
    }
    owner.get("/account").await.says(200, "Download my data").lacks("/account/delete").lacks("password\"");
    for path in ["/sign-in", "/sign-up", "/account/delete", "/leaderboard"] {
        owner.submit(path, &[]).await.says(404, "no page");
    }
}

#[tokio::test]
async fn a_refusal_is_a_page_for_a_browser_and_json_for_a_program() {
    let site = Site::central().await;
    for path in ["/nowhere", "/t/0123456789ab", "/players/99", "/players/x"] {
        let page = site.visitor().get(path).await;
        page.says(404, "<h1>Nothing here</h1>");
        assert!(page.header("content-type").starts_with("text/html"));
        assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
        assert_eq!(site.guest("Ann").await.get(path).await.json()["cause"], "not_found");
    }
    site.visitor().get("/leaderboard?page=0").await.says(400, "page");
}

#[tokio::test]
async fn the_manifest_names_icons_that_exist() {
    let site = Site::central().await;
    let mut phone = site.visitor();
    let manifest = phone.get("/manifest.webmanifest").await.json();
    assert_eq!(manifest["display"], "fullscreen");
    for icon in manifest["icons"].as_array().unwrap() {
        let png = phone.get(icon["src"].as_str().unwrap()).await.bytes;
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        assert_eq!(icon["sizes"], format!("{width}x{width}"));
    }
    assert!(phone.get("/favicon.ico").await.bytes.starts_with(b"\x89PNG"));
    phone.get("/service-worker.js").await.says(200, "/offline").lacks("{{");
}
