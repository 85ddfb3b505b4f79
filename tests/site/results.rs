use serde_json::json;
use whist_rules::{BySeat, BySide, Preset, Winner};
use whist_table::{Effect, Listing, MatchId, MatchResult, Occupant, PlayerId, Stage, log::Step};

use crate::{Server, Site, Socket, between};

/// Stores a rated match that North-South won, with `player` in North and computers in the other seats.
async fn store_win(site: &Site, player: PlayerId, abandoned: bool) -> String {
    let computer = |name: &str| Some(Occupant::Computer { name: name.into(), version: 1, rating: 1500.0 });
    let seats = BySeat([Some(Occupant::Person(player)), computer("pip"), computer("otto"), computer("saga")]);
    let (rules, stage) = (Preset::Classic.into(), Stage::Over);
    let listing = Listing {
        rules,
        public: true,
        quick: false,
        rated: true,
        stage,
        host: None,
        seats,
        practice: false,
        put_away: Default::default(),
        contest: None,
        day: None,
    };
    let (winner, abandoned) = (Winner::NorthSouth, BySeat([abandoned, false, false, false]));
    let result = MatchResult { winner, total: BySide([7, 2]), abandoned, helped: false, known: false };
    let (match_id, effects) =
        (MatchId::random(&mut rand::rng()), vec![Effect::Listing(listing), Effect::MatchFinished(result)]);
    let step = Step { match_id, seq: 0, at: whist_store::now(), body: Default::default(), effects };
    site.store.append(step).await.unwrap();
    match_id.to_string()
}

#[tokio::test]
async fn the_local_profile_counts_what_was_played() {
    let site = Site::start(Server::private).await;
    let mut owner = site.guest("Ann").await;
    owner.get("/players/1").await.says(200, "No hands have been played yet");
    let (table, socket) = owner.play_match(json!({"rules": {"preset": "minnesota", "target": 4}})).await;
    let side = if "NS".contains(socket.seat()) { "NS" } else { "EW" };
    let record = owner.get(&format!("/t/{table}/record.json")).await.json();
    let hands = socket.history.as_array().unwrap();
    assert_eq!(hands.len(), record["hands"].as_array().unwrap().len());
    let hands_won = hands.iter().filter(|hand| hand["score"]["points"][side].as_i64().unwrap() > 0).count();
    let matches_won = usize::from(socket.now["score"]["winner"] == side);

    let page = owner.get("/players/1").await;
    for (label, won, of) in [("Matches won", matches_won, 1), ("Hands won", hands_won, hands.len())] {
        page.says(200, &format!("{label}</dt><dd><strong>{won}</strong> <span class=\"aside\">of {of} ("));
    }
    page.says(200, &format!("/t/{table}/record.json"))
        .says(200, &format!("/t/{table}/hands/1"))
        .lacks("Rating");
}

#[tokio::test]
async fn a_long_history_is_paged_with_ratings_and_their_notes() {
    let site = Site::central().await;
    let id = site.account("Ann").await.id().await.unwrap();
    let mut tables = Vec::new();
    for number in 0..23 {
        tables.push(store_win(&site, id, number == 0).await);
    }
    let mut reader = site.visitor();
    let newest = reader.get(&format!("/players/{id}")).await;
    newest.says(200, "Rating chart: from 1500 to ").says(200, "after 23 rated matches").lacks("provisional");
    let before = between(&newest.text(), "?before=", "\"").unwrap().to_string();
    let oldest = reader.get(&format!("/players/{id}?before={before}")).await;
    oldest.says(200, "Counted as a loss").says(200, "(−").lacks("Older matches");
    for (number, table) in tables.iter().enumerate() {
        let (here, there) = if number < 3 { (&oldest, &newest) } else { (&newest, &oldest) };
        here.says(200, table);
        there.lacks(table);
    }
}

#[tokio::test]
async fn one_win_is_no_plural() {
    let site = Site::central().await;
    let id = site.account("Ann").await.id().await.unwrap();
    for words in ["1</strong> <span class=\"aside\">win<", "2</strong> <span class=\"aside\">wins in a row<"]
    {
        store_win(&site, id, false).await;
        site.visitor().get(&format!("/players/{id}")).await.says(200, words);
    }
}

#[tokio::test]
async fn each_rating_has_its_own_leaderboard() {
    let site = Site::central().await;
    for (name, abandoned) in [("Ann", true), ("Bo", false)] {
        store_win(&site, site.account(name).await.id().await.unwrap(), abandoned).await;
    }
    let board = site.visitor().get("/leaderboard?games=trump").await.says(200, "provisional").text();
    assert!(board.find(">Bo<").unwrap() < board.find(">Ann<").unwrap());
    site.visitor().get("/leaderboard").await.says(200, "Nobody is here yet");
}

#[tokio::test]
async fn a_name_stays_text_on_every_page() {
    let site = Site::central().await;
    let mut player = site.account("\"><i>&'שלום 🂡").await;
    let id = player.id().await.unwrap();
    store_win(&site, id, false).await;
    player.open_table(json!({"kind": "open"})).await;
    for path in ["/", "/lobby", "/account", "/leaderboard?games=trump", &format!("/players/{id}")] {
        player.get(path).await.says(200, "<bdi>&quot;&gt;&lt;i&gt;&amp;'שלום 🂡</bdi>").lacks("<i>");
    }
}

#[tokio::test]
async fn a_private_match_is_linked_only_for_those_who_played() {
    let site = Site::central().await;
    let (mut ann, mut bo) = (site.guest("Ann").await, site.guest("Bodil").await);
    let table =
        ann.open_table(json!({"kind": "friends", "rules": {"preset": "minnesota", "target": 1}})).await;
    let (mut hers, mut his) = (ann.connect(&table).await, bo.connect(&table).await);
    his.act(json!({"type": "sit", "seat": "N"})).await;
    hers.act(json!({"type": "start"})).await;
    tokio::join!(hers.play_until(Socket::is_over), his.play_until(Socket::is_over));
    let profile = format!("/players/{}", ann.id().await.unwrap());
    let partner = format!("/players/{}", bo.id().await.unwrap());

    for mut player in [ann, bo] {
        let page = player.get(&profile).await;
        page.says(200, &format!("/t/{table}/hands/1")).says(200, "Partners").says(200, "Bodil");
    }
    for mut stranger in [site.visitor(), site.account("Cy").await] {
        for page in [profile.clone(), format!("{profile}?before=99")] {
            let page = stranger.get(&page).await;
            page.says(200, "At a private table")
                .lacks(&table)
                .lacks("Bodil")
                .lacks(&partner)
                .lacks("just now");
        }
        for listing in ["/home", "/lobby", "/leaderboard"] {
            stranger.get(listing).await.lacks(&table);
        }
        for shared in ["", "/hands/1", "/record.json"] {
            assert_eq!(stranger.get(&format!("/t/{table}{shared}")).await.status, 200, "{shared}");
        }
    }
}

#[tokio::test]
async fn the_ladder_follows_from_past_wins_and_seats_a_pair() {
    let site = Site::central().await;
    site.visitor().get("/ladder").await.says(200, "0 of 8 beaten").says(200, ">Play Pip<");
    let mut ann = site.account("Ann").await;
    let id = ann.id().await.unwrap();
    store_win(&site, id, true).await;
    ann.get("/ladder").await.says(200, "0 of 8 beaten");
    store_win(&site, id, false).await;
    ann.get("/ladder").await.says(200, "1 of 8 beaten").says(200, ">Play Bruno<");
    assert_eq!(ann.get("/api/ladder").await.json()["name"], "Bruno");

    let table = ann.submit("/play", &[("kind", "computer"), ("opponents", "bruno")]).await.table();
    let socket = ann.connect(&table).await;
    let names = ["N", "E", "S", "W"].map(|seat| socket.table["seats"][seat]["name"].clone());
    assert_eq!(names, ["Otto", "Bruno", "Ann", "Bruno II"]);
}
