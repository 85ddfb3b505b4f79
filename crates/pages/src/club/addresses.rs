//! Whatever begins with a club's address gives away its link.

use whist_club::{ClubId, MemberId, Night};

use crate::Addresses;

impl Addresses {
    pub fn club(&self, club: ClubId) -> String {
        format!("{}/c/{club}", self.page_prefix())
    }

    pub fn club_page(&self, club: ClubId, page: &str) -> String {
        format!("{}/{page}", self.club(club))
    }

    pub fn member(&self, club: ClubId, member: MemberId) -> String {
        format!("{}/members/{member}", self.club(club))
    }

    pub fn season(&self, club: ClubId, season: u32) -> String {
        format!("{}/seasons/{season}", self.club(club))
    }

    pub fn night(&self, night: &Night) -> String {
        format!("{}/n/{}", self.club(night.club), night.id)
    }

    /// Leads someone who has picked a name to their table, or else to the night. It holds no club's link.
    pub fn own_table_at(&self, night: &Night) -> String {
        format!("{}/night/{}/table", self.page_prefix(), night.id)
    }

    pub fn night_page(&self, night: &Night, page: &str) -> String {
        format!("{}/{page}", self.night(night))
    }
}
