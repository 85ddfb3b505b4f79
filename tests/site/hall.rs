//! Results from the organiser and from the tables' phones, the printouts, and who may do what.

use whist_club::{
    Night,
    night::{Counts, Score, Terms},
};
use whist_rules::{Preset, RulesSpec};

use crate::{Answer, Person, Server, Site, between};

const KEY: (&str, &str) = ("key", "0123456789ab");
const NINE: &str = "Al\nBo\nCy\nDi\nEd\nFay\nGus\nHal\n<Ivy>";

struct Evening {
    site: Site,
    ann: Person,
    club: String,
    night: String,
}

impl Evening {
    /// Earlier fields win over the usual ones.
    async fn at(site: Site, fields: &[(&str, &str)]) -> Evening {
        let mut ann = site.account("Ann").await;
        let club = ann.submit("/clubs", &[KEY, ("name", "Lakeside")]).await;
        let club = club.header("location").split('?').next().unwrap().to_string();
        let usual = [
            KEY,
            ("title", "Friday"),
            ("preset", "classic"),
            ("hands", "2"),
            ("rounds", "2"),
            ("names", NINE),
        ];
        let night = ann.submit(&format!("{club}/new"), &[fields, &usual].concat()).await;
        Evening { site, ann, club, night: night.header("location").into() }
    }

    async fn begin(fields: &[(&str, &str)]) -> Evening {
        Evening::at(Site::central().await, fields).await
    }

    async fn state(&self) -> Night {
        let id = self.night.rsplit('/').next().unwrap().parse().unwrap();
        Night::clone(&self.site.store.night(id).await.unwrap())
    }

    async fn result(&self, table: u32) -> Option<(i32, i32)> {
        self.state().await.table(1, table).unwrap().result(None).map(|it| (it.ns, it.ew))
    }

    async fn card(&self, table: u32) -> String {
        let night = self.state().await;
        format!("/card/{}/{table}/{}", night.id, night.table_key(table))
    }

    fn page(&self, page: &str) -> String {
        format!("{}/{page}", self.night)
    }
}

/// A page's form as it was drawn.
struct Form(String, Vec<(String, String)>);

impl Form {
    async fn open(person: &mut Person, address: &str) -> Form {
        let page = person.get(address).await.says(200, "<form").text();
        let field =
            |tag: &str| Some((between(tag, "name=\"", "\"")?.into(), between(tag, "value=\"", "\"")?.into()));
        Form(address.into(), page.split("<input").skip(1).filter_map(field).collect())
    }

    async fn send(&self, person: &mut Person, typed: &[(&str, &str)]) -> Answer {
        let drawn = self.1.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        person.submit(&self.0, &typed.iter().copied().chain(drawn).collect::<Vec<_>>()).await
    }

    fn done(&self, word: &str) -> String {
        format!("{}?done={word}", self.0)
    }
}

#[tokio::test]
async fn a_bad_sum_is_refused_and_kept_while_the_other_tables_are_saved() {
    let mut it = Evening::begin(&[]).await;
    let address = it.page("rounds/1");
    let form = Form::open(&mut it.ann, &address).await;
    let typed = [("ns-1", " 15 "), ("ns-2", "14"), ("ew-2", "13")];
    let answer = form.send(&mut it.ann, &typed).await;
    answer.says(422, "14 and 13 make 27, but there are 26 tricks.").says(422, "The rest are saved.");
    answer.says(422, "value=\"14\"").says(422, "value=\"13\"");
    assert_eq!((it.result(1).await, it.result(2).await), (Some((15, 11)), None));
    form.send(&mut it.ann, &[("ns-2", "27")]).await.says(422, "from 0 to 26 tricks");
    form.send(&mut it.ann, &[("ns-2", "-2147483648")]).await.says(422, "both sides");
    form.send(&mut it.ann, &[("ns-2", "1o")]).await.says(400, "whole numbers").says(400, "value=\"1o\"");
    form.send(&mut it.ann, &[("ew-2", "6")]).await.leads_to(&form.done("saved"));
    form.send(&mut it.ann, &[("ew-2", "6")]).await.leads_to(&form.done("again"));
    it.ann.get(&form.done("again")).await.says(200, "nothing new to save").says(200, "All are in");
    assert_eq!((it.result(1).await, it.result(2).await), (Some((15, 11)), Some((20, 6))));

    let form = Form::open(&mut it.ann, &address).await;
    form.send(&mut it.ann, &[("ns-1", ""), ("ew-1", "")]).await.leads_to(&form.done("saved"));
    it.ann.get(&address).await.says(200, "15 to 11</b>, by <bdi>Ann").says(200, "Wiped");
    assert_eq!(it.result(1).await, None);
}

#[tokio::test]
async fn entries_that_disagree_wait_for_the_organiser_and_stale_forms_overwrite_nothing() {
    let mut it = Evening::begin(&[]).await;
    let (mut phone, card, address) = (it.site.visitor(), it.card(1).await, it.page("rounds/1"));
    let (stale, sent) = (Form::open(&mut it.ann, &address).await, Form::open(&mut phone, &card).await);
    sent.send(&mut phone, &[("ns-1", "15")]).await.leads_to(&sent.done("saved"));
    sent.send(&mut phone, &[("ns-1", "15")]).await.leads_to(&sent.done("again"));
    stale.send(&mut it.ann, &[("ns-2", "13")]).await.leads_to(&stale.done("saved"));
    stale
        .send(&mut it.ann, &[("ns-1", "9")])
        .await
        .says(409, "15 and 11 was entered")
        .says(409, "value=\"9\"");
    assert_eq!(it.result(1).await, Some((15, 11)));

    sent.send(&mut phone, &[("ns-1", "11")]).await.leads_to(&sent.done("saved"));
    phone.get(&card).await.says(200, "tell the organiser");
    it.ann.get(&address).await.says(200, "15 to 11, from a phone").says(200, "11 to 15, from a phone");
    let next = [("do", "next"), ("round", "1")];
    it.ann.submit(&it.night, &next).await.says(422, "table 1 disagree");
    let fresh = Form::open(&mut it.ann, &address).await;
    fresh.send(&mut it.ann, &[("ns-1", "11")]).await.leads_to(&fresh.done("saved"));
    it.ann.submit(&it.night, &next).await.leads_to(&it.night);
    sent.send(&mut phone, &[("ns-1", "20")]).await.says(409, "Round 1 is over").says(409, "value=\"20\"");
    assert_eq!(it.result(1).await, Some((11, 15)));

    let sent = Form::open(&mut phone, &card).await;
    sent.send(&mut phone, &[("stamp-1", "0:9.9.9.9"), ("ns-1", "1")]).await.says(409, "The seats changed");
    for tricks in 0..6 {
        sent.send(&mut phone, &[("ns-1", &tricks.to_string())]).await.leads_to(&sent.done("saved"));
    }
    sent.send(&mut phone, &[("ns-1", "6")]).await.says(429, "too many results");
}

#[tokio::test]
async fn a_card_opens_its_own_table_and_only_organisers_do_more() {
    let mut it = Evening::begin(&[]).await;
    let (card, address) = (it.card(1).await, it.page("rounds/1"));
    let all = Form::open(&mut it.ann, &address).await;
    for mut stranger in [it.site.visitor(), it.site.account("Zed").await] {
        stranger.get(&card).await.says(200, "Table 1").lacks("Table 2").lacks(&it.club["/c/".len()..]);
        stranger.get(&card.replace("/1/", "/2/")).await.says(404, "opens no table");
        stranger.submit(&card.replace("/1/", "/2/"), &[("round", "1")]).await.says(404, "opens no table");
        Form(card.clone(), all.1.clone())
            .send(&mut stranger, &[("ns-2", "13")])
            .await
            .leads_to(&format!("{card}?done=again"));
        all.send(&mut stranger, &[("ns-2", "13")]).await.says(403, "Only an organiser");
        for page in ["rounds/1", "print/cards"] {
            stranger.get(&it.page(page)).await.says(403, "Only an organiser");
        }
        for page in ["board", "print/scores", "print/schedule", "print/results"] {
            stranger.get(&it.page(page)).await.says(200, "&lt;Ivy&gt;").lacks("/card/");
        }
    }
    assert_eq!(it.result(2).await, None);
}

#[tokio::test]
async fn a_card_has_a_qr_code_only_if_phones_can_reach_the_server() {
    let mut it = Evening::begin(&[]).await;
    it.ann.get(&it.page("print/cards")).await.says(200, "Phones cannot reach").lacks("qr.svg");
    let site =
        Site::start(|database| Server::central_with(database, &["--public-url", "http://whist.example"]));
    let mut it = Evening::at(site.await, &[]).await;
    let code = format!("{}/qr.svg", it.card(2).await);
    it.ann.get(&it.page("print/cards")).await.says(200, "http://whist.example").says(200, &code);
    it.ann.get(&code).await.says(200, "<svg");
}

#[tokio::test]
async fn a_deal_is_secret_from_players_until_every_table_has_played_it() {
    let mut it = Evening::begin(&[("duplicate", "on")]).await;
    let (deals, address) = (it.page("print/all-deals"), it.page("rounds/1"));
    it.ann.get(&it.page("print/deals")).await.says(200, "Will you be playing?").lacks("set-deal");
    let count = |page: Answer| page.says(200, "Deals").text().matches("class=\"set-deal\"").count();
    assert_eq!((count(it.ann.get(&deals).await), count(it.site.visitor().get(&deals).await)), (4, 0));
    let form = Form::open(&mut it.ann, &address).await;
    form.send(&mut it.ann, &[("ns-1-1", "7"), ("ns-1-2", "8"), ("ew-2-1", "4")])
        .await
        .leads_to(&form.done("saved"));
    let page = it.site.visitor().get(&deals).await;
    page.says(200, "Round 1<br>Deal 1").says(200, "North deals").says(200, "Turn up the");
    assert_eq!(count(page), 1);

    let mut it = Evening::begin(&[("duplicate", "on"), ("names", "ann\nBo\nCy\nDi")]).await;
    it.ann.get(&it.page("print/all-deals")).await.says(200, "You are playing, as <bdi>ann").lacks("set-deal");
}

#[tokio::test]
async fn points_that_no_hands_could_score_are_refused() {
    let terms = Evening::begin(&[]).await.state().await.terms;
    let allows = |preset, hands, ns, ew| {
        let rules = RulesSpec { preset, hands: Some(hands), ..Default::default() }.try_into().unwrap();
        Terms { rules, counts: Counts::Points, ..terms.clone() }.check_score(Score { ns, ew }).is_ok()
    };
    // In each hand one side scores: 1 to 7, or twice that for a set.
    for (hands, ns, ew, possible) in [
        (1, 0, 14, true),
        (1, 9, 0, false),
        (1, 1, 1, false),
        (1, -1, 0, false),
        (4, 2, 2, true),
        (4, 2, 1, false),
        (4, 56, 0, true),
        (4, 55, 0, false),
        (4, 43, 1, false),
    ] {
        assert_eq!(allows(Preset::Minnesota, hands, ns, ew), possible, "{ns} and {ew} in {hands}");
    }
}
