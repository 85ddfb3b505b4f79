use super::{Answer, Person};

/// A club's night on screen, by the requests that its pages make. Its members are numbered from 0.
#[derive(Clone)]
pub struct Evening {
    pub organiser: Person,
    /// The night's page.
    pub address: String,
    pub id: String,
}

impl Evening {
    /// `fields` win over the usual ones.
    pub async fn begin(mut organiser: Person, members: usize, fields: &[(&str, &str)]) -> Evening {
        let key = ("key", "0123456789ab");
        let club = organiser.submit("/clubs", &[key, ("name", "Lakeside")]).await;
        let club = club.header("location").split('?').next().unwrap().to_string();
        let names: String = (0..members).map(|member| format!("Member {member}\n")).collect();
        let usual = [
            key,
            ("title", "Friday"),
            ("format", "mixer"),
            ("place", "online"),
            ("preset", "classic"),
            ("hands", "1"),
            ("rounds", "2"),
            ("names", &names),
        ];
        let night = organiser.submit(&format!("{club}/new"), &[fields, &usual].concat()).await;
        assert_eq!(night.status, 303, "{}", night.text());
        let address = night.header("location").to_string();
        Evening { organiser, id: address.rsplit('/').next().unwrap().into(), address }
    }

    pub fn page(&self, page: &str) -> String {
        format!("{}/{page}", self.address)
    }

    pub async fn pick(&self, person: &mut Person, member: u32) -> Answer {
        person.submit(&self.page("play"), &[("member", &member.to_string())]).await
    }

    /// Must be taken.
    pub async fn step(&self, action: &str, round: u32, further: &[(&str, &str)]) {
        let round = round.to_string();
        let fields = [&[("do", action), ("round", &round)], further].concat();
        let answer = self.organiser.clone().submit(&self.address, &fields).await;
        assert_eq!(answer.status, 303, "{}", answer.text());
    }

    /// The table to which a person is led, if any.
    pub async fn lead(&self, person: &Person) -> Option<String> {
        let answer = person.clone().get(&format!("/night/{}/table", self.id)).await;
        assert_eq!(answer.status, 303, "{}", answer.text());
        answer.header("location").strip_prefix("/t/").map(String::from)
    }
}
