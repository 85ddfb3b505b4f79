//! A club and its nights, as organisers and members meet them.

use std::collections::BTreeSet;

use whist_club::{Club, Night, NightId, night::*};

use crate::{Answer, PASSWORD, Person, Server, Site, between};

const KEY: (&str, &str) = ("key", "0123456789ab");
const SHEET: &str = "Høstwhist;;;;;;;\r\n\r\nRound;Table;North;East;South;West;NS;EW\r\n1;1;Åse;Bo;Cy;=Di;28;24\r\n\
    1;out;Ed;;;;;\r\n;;;;;;;\r\n2;1;Ed;åse ;Bo;Cy;30;22\r\n2;out;=Di;;;;;\r\n";

impl Answer {
    #[track_caller]
    fn goes_on(&self) -> String {
        assert_eq!(self.status, 303, "{}", self.text());
        self.header("location").split('?').next().unwrap().into()
    }
}

impl Person {
    async fn found(&mut self) -> String {
        self.submit("/clubs", &[KEY, ("name", "Lakeside")]).await.goes_on()
    }

    /// Earlier fields win over the usual ones.
    async fn begin(&mut self, club: &str, fields: &[(&str, &str)]) -> Answer {
        let usual = [KEY, ("title", "Friday"), ("preset", "classic"), ("hands", "1"), ("rounds", "2")];
        self.submit(&format!("{club}/new"), &[fields, &usual].concat()).await
    }

    async fn step(&mut self, night: &str, action: &str, round: u32) -> Answer {
        self.submit(night, &[("do", action), ("round", &round.to_string())]).await
    }

    async fn upload(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Answer {
        self.with("accept", "*/*").send("POST", path, "text/csv", bytes.into()).await.unwrap()
    }

    /// As Excel on Windows saves it.
    async fn bring_in(&mut self, club: &str, sheet: &str) -> Answer {
        let bytes: Vec<_> = sheet.chars().map(|c| c as u8).collect();
        self.upload(&format!("{club}/sheet?key={}&title=Autumn&preset=classic", KEY.1), bytes).await
    }
}

fn night_id(address: &str) -> NightId {
    address.rsplit('/').next().unwrap().parse().unwrap()
}

impl Site {
    async fn club(&self, address: &str) -> Club {
        Club::clone(&self.store.club(address["/c/".len()..].parse().unwrap()).await.unwrap())
    }

    async fn night(&self, address: &str) -> Night {
        Night::clone(&self.store.night(night_id(address)).await.unwrap())
    }

    async fn north_south_take(&self, night: &str, round: u32, ns: i32) {
        let everywhere = |night: &Night| {
            let tables = night.round(round)?.tables.iter();
            let score = Some(Score { ns, ew: 13 - ns });
            tables
                .flat_map(|it| enter(night, round, it.number, None, score, Source::Phone).transpose())
                .collect()
        };
        self.store.change_night(night_id(night), everywhere).await.unwrap();
    }
}

#[tokio::test]
async fn a_night_runs_with_a_latecomer_a_reopened_round_and_double_taps() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let club = ann.found().await;
    assert_eq!(ann.found().await, club);
    let names = [("names", "Åse\nBo\nCy\n<Di>")];
    let night = ann.begin(&club, &names).await.goes_on();
    ann.begin(&club, &names).await.leads_to(&format!("{night}?done=again"));
    ann.get(&night).await.says(200, "Start round 1").says(200, "&lt;Di&gt;");
    ann.step(&night, "start", 1).await.leads_to(&night);
    ann.step(&night, "start", 1).await.says(409, "Round 1 has already begun.");
    ann.step(&night, "next", 1).await.says(422, "Table 1 has no result yet.");

    let people = format!("{night}/people");
    let with = |name| {
        [("seen", "2"), ("member", "0"), ("member", "1"), ("member", "2"), ("member", "3"), ("names", name)]
    };
    ann.submit(&people, &with("Ed")).await.leads_to(&night);
    ann.submit(&people, &with("Ed")).await.says(409, "here already");
    ann.submit(&people, &with("Fay"))
        .await
        .says(409, "changed while this page was open")
        .says(409, "Fay</textarea>");
    assert_eq!(site.club(&club).await.members.len(), 5);
    ann.get(&night).await.says(200, "Joining after this round: <bdi>Ed");

    site.north_south_take(&night, 1, 9).await;
    ann.step(&night, "next", 1).await.leads_to(&night);
    ann.step(&night, "next", 1).await.says(409, "Round 1 is already over.");
    ann.step(&night, "reopen", 1).await.leads_to(&night);
    assert_eq!(site.night(&night).await.rounds.len(), 1);
    ann.step(&night, "next", 1).await.leads_to(&night);
    site.north_south_take(&night, 2, 7).await;
    ann.get(&night).await.says(200, "Finish the night</button>");
    ann.step(&night, "reopen", 1).await.leads_to(&night);
    ann.step(&night, "finish", 2).await.leads_to(&night);
    assert!(site.night(&night).await.rounds.iter().all(|round| round.closed));

    // All five have 26 + 26 tricks between them, and whoever sat out has the mean of 6.5.
    let scores = standings(&site.club(&club).await, &site.night(&night).await);
    assert_eq!((scores.len(), scores.iter().map(|it| it.score).sum::<f64>()), (5, 58.5));
    let page = site.visitor().get(&night).await;
    page.says(200, "Top score").says(200, "Second half").says(200, "Lowest score").lacks("<form");
    assert_eq!(
        (page.header("x-robots-tag"), page.header("referrer-policy")),
        ("noindex, nofollow", "same-origin")
    );
    site.visitor().get(&club).await.says(200, "Season table");
    site.visitor().get(&format!("{club}/members/4")).await.says(200, "Friday").says(200, " of 5");
}

#[tokio::test]
async fn a_mixer_of_nine_keeps_to_its_schedule_and_everyone_partners_everyone() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let club = ann.found().await;
    let fields = [("names", "A,B,C,D,E,F,G,H,I"), ("format", "mixer"), ("rounds", "9")];
    let night = ann.begin(&club, &fields).await.goes_on();
    let planned = rounds_to_come(&site.night(&night).await);
    for round in 1..9 {
        site.north_south_take(&night, round, 8).await;
        ann.step(&night, "next", round).await.goes_on();
    }
    let played = site.night(&night).await.rounds;
    let seats = |rounds: &[Round]| rounds.iter().flat_map(Round::members).collect::<Vec<_>>();
    assert_eq!(seats(&played[1..]), seats(&planned));
    let sides = played
        .iter()
        .flat_map(|round| &round.tables)
        .flat_map(|it| [0, 1].map(|seat| [it.seats[seat], it.seats[seat + 2]]));
    assert_eq!(sides.map(BTreeSet::from).collect::<BTreeSet<_>>().len(), 9 * 8 / 2);
}

#[tokio::test]
async fn a_bad_list_gets_a_sentence_keeps_what_was_typed_and_adds_nobody() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let club = ann.found().await;
    let crowd = |count| (0..count).map(|it| format!("Åse Marie Johansdtr. {it}\n")).collect::<String>();
    for (names, field, sentence) in [
        ("Al\nBo\nCy", ("format", "drive"), "at least four players, and there are three"),
        ("Al\nBo\nCy\n BO ", ("format", "mixer"), "“BO” is in the list twice"),
        ("Al\nBo\nCy\nDi\nEd", ("format", "pairs"), "everyone needs a partner"),
        ("Al\nBo\nCy\nDi", ("hands", "0"), "from 1 to 24 hands"),
        ("Al\nBo\nCy\nDi", ("rounds", "61"), "from 1 to 60 rounds"),
        (&crowd(201), ("format", "drive"), "at most 200 players, and there are 201"),
    ] {
        ann.begin(&club, &[("names", names), field]).await.says(422, sentence).says(422, names);
    }
    assert_eq!(site.club(&club).await.members, []);
    let night = ann.begin(&club, &[("names", &crowd(200)), ("format", "mixer")]).await.goes_on();
    assert_eq!(site.night(&night).await.rounds[0].tables.len(), 50);
}

#[tokio::test]
async fn only_organisers_change_a_club() {
    let site = Site::central().await;
    let (mut ann, mut bo, mut cy) =
        (site.account("Ann").await, site.account("Bo").await, site.guest("Cy").await);
    cy.submit("/clubs", &[KEY, ("name", "Mine")]).await.says(403, "Only an account");
    let (club, other) = (ann.found().await, bo.found().await);
    let night = ann.begin(&club, &[("names", "Al\nBo\nCy\nDi")]).await.goes_on();
    cy.submit(&format!("{club}/members/2/claim"), &[]).await.goes_on();
    let cy_id = cy.id().await.unwrap().to_string();
    let grant = [("do", "grant"), ("player", &cy_id), ("member", "2")];
    cy.submit(&club, &grant).await.says(403, "Only an organiser");
    ann.submit(&club, &grant).await.goes_on();
    let before = (site.club(&club).await, site.night(&night).await);

    let pages = ["manage", "delete", "new"].map(|it| format!("{club}/{it}"));
    let pages = [pages, ["people", "settings", "delete"].map(|it| format!("{night}/{it}"))].concat();
    let posts = [
        club.clone(),
        format!("{club}/members/2"),
        format!("{club}/sheet"),
        night.clone(),
        format!("{night}/sheet"),
    ];
    for mut stranger in [site.visitor(), bo.with("accept", "text/html"), cy] {
        for path in &pages {
            stranger.get(path).await.says(403, "Only an organiser");
        }
        for path in pages.iter().chain(&posts) {
            stranger.submit(path, &[("do", "remove")]).await.says(403, "Only an organiser");
        }
        stranger.get(&club).await.says(200, "Lakeside").lacks("Manage the club").lacks("Ann");
    }
    bo.step(&night.replace(&club, &other), "start", 1).await.says(404, "no such night");
    site.visitor().get("/clubs").await.lacks("Lakeside");
    assert_eq!((site.club(&club).await, site.night(&night).await), before);

    ann.submit(&pages[0], &[("do", "appoint"), ("account", "bo")]).await.goes_on();
    bo.step(&night, "start", 1).await.goes_on();
    bo.submit(&pages[1], &[]).await.leads_to("/clubs?done=deleted");
    ann.get(&club).await.says(404, "no such club");
    ann.get(&night).await.says(404, "no such night");
}

#[tokio::test]
async fn the_owner_of_a_private_game_needs_no_account() {
    let site = Site::start(Server::private).await;
    let mut owner = site.visitor();
    let club = owner.found().await;
    let fields =
        [("names", "Al & Bo\nCy & Di"), ("format", "pairs"), ("preset", "dakota"), ("set_points", "2")];
    let night = owner.begin(&club, &fields).await.goes_on();
    let page = owner.get(&night).await;
    assert!(["Al</bdi> &amp; <bdi>Bo", "Bo</bdi> &amp; <bdi>Al"].iter().any(|it| page.text().contains(it)));
    assert_eq!(site.night(&night).await.terms.rules.minnesota().unwrap().set_points, 2);
    owner
        .get(&format!("{club}/new"))
        .await
        .says(200, "value=\"dakota\" selected")
        .says(200, "value=\"pairs\" checked");
}

#[tokio::test]
async fn a_sheet_comes_in_goes_out_and_comes_back_corrected() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let club = ann.found().await;
    ann.bring_in(&club, &SHEET.replace("30;22", "30;23")).await.says(400, "line 7");
    assert_eq!(site.club(&club).await.members, []);
    let address = ann.bring_in(&club, SHEET).await.json()["address"].as_str().unwrap().to_owned();
    let night = address.split('?').next().unwrap();
    let table = async || {
        let club = site.club(&club).await;
        let standings = standings(&club, &site.night(night).await);
        standings
            .iter()
            .map(|it| format!("{} {} {}", it.place, club.name_of(it.member), it.score))
            .collect::<Vec<_>>()
    };
    assert_eq!(table().await, ["1 Ed 56", "2 Bo 54", "3 Åse 50", "3 Cy 50", "3 =Di 50"]);

    let (sheet, back) = (ann.get(&format!("{night}/sheet.csv")).await.text(), format!("{night}/sheet"));
    assert!(sheet.contains("\"'=Di\""), "{sheet}");
    ann.upload(&back, &*sheet).await.says(409, "nothing to change");
    ann.upload(&back, sheet.replace("Åse", "?se")).await.says(422, "“?se” is not a member");
    ann.submit(&format!("{club}/manage"), &[("do", "add"), ("names", "Fay")]).await.goes_on();
    ann.upload(&back, sheet.replace("28,24", "20,32").replace("Ed", "Fay")).await.says(200, "done=sheet");
    assert_eq!(table().await, ["1 Bo 62", "2 =Di 58", "3 Fay 56", "4 Åse 42", "4 Cy 42"]);
    assert_eq!(site.night(night).await.rounds[0].tables[0].entries.len(), 2);
    ann.get(&club).await.says(200, ">100.0<").says(200, ">75.0<").says(200, ">12.5<");
}

#[tokio::test]
async fn members_are_renamed_merged_and_removed_and_keep_their_results() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let club = ann.found().await;
    ann.bring_in(&club, SHEET).await.says(200, "done=sheet");
    let (manage, member) = (format!("{club}/manage"), |id: u32| format!("{club}/members/{id}"));
    let seen = between(&ann.get(&member(1)).await.text(), "name=\"seen\" value=\"", "\"").unwrap().to_owned();
    ann.submit(&manage, &[("do", "add"), ("names", "Bo Berg\ncy")])
        .await
        .says(422, "already has a member called “Cy”");
    ann.submit(&manage, &[("do", "add"), ("names", "Bo Berg")]).await.goes_on();
    let stale = [("do", "rename"), ("seen", &seen), ("name", "Bosse")];
    ann.submit(&member(1), &stale)
        .await
        .says(409, "changed while this page was open")
        .says(409, "value=\"Bosse\"");
    ann.submit(&member(1), &[("do", "rename"), ("name", "ÅSE")])
        .await
        .says(422, "already has a member called");
    ann.submit(&member(1), &[("do", "merge"), ("into", "2")]).await.says(422, "Both were at “Autumn”");
    ann.submit(&member(1), &[("do", "merge"), ("into", "5")]).await.goes_on();
    ann.submit(&member(1), &[("do", "remove")]).await.says(409, "already been merged");
    ann.submit(&member(5), &[("do", "remove")]).await.goes_on();
    ann.get(&member(5)).await.says(200, "<h1>Bo Berg").says(200, "2 of 5").says(200, "No longer on the list");

    ann.submit(&manage, &[("do", "season"), ("season", "1"), ("name1", "Spring"), ("best1", "3")])
        .await
        .goes_on();
    ann.get(&club).await.says(200, "Earlier seasons").lacks("Autumn").lacks("Bo Berg");
    ann.get(&format!("{club}/seasons/0")).await.says(200, "Autumn").says(200, "Bo Berg");
}

#[tokio::test]
async fn a_guests_name_follows_them_into_their_account_and_goes_with_it() {
    let site = Site::central().await;
    let (mut ann, _, mut phone) = (site.account("Ann").await, site.account("Bosse").await, site.visitor());
    let club = ann.found().await;
    ann.bring_in(&club, SHEET).await.says(200, "done=sheet");
    let claim = format!("{club}/members/1/claim");
    phone.submit(&claim, &[]).await.goes_on();
    phone.submit(&claim, &[]).await.says(409, "You have already asked.");
    ann.get(&club).await.says(200, "asks to be");
    let guest = phone.id().await.unwrap().to_string();
    ann.submit(&club, &[("do", "grant"), ("player", &guest), ("member", "1")]).await.goes_on();
    site.visitor().submit(&claim, &[]).await.says(422, "Someone else has that name.");

    phone.sign_in("Bosse", PASSWORD).await.goes_on();
    phone.get("/clubs").await.says(200, "Lakeside");
    assert_eq!(phone.get("/account/data.json").await.json()["player"]["clubs"][0]["member"], "Bo");
    phone.submit("/account/delete", &[("password", PASSWORD)]).await.goes_on();
    ann.get(&club).await.says(200, "Former member 2").lacks(">Bo<");
    ann.submit("/account/delete", &[("password", PASSWORD)]).await.goes_on();
    site.visitor().get(&club).await.says(404, "no such club");
}
