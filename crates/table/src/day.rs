//! A day of the calendar, which names a set of daily deals.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const MILLISECONDS: i64 = 24 * 60 * 60 * 1000;
const WEEKDAYS: [&str; 7] = ["Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"];
const MONTHS: &str = "January February March April May June July August September October November December";

/// Days since 1 January 1970. Written as `2026-12-25`, and stored as the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a day is written like 2026-12-25")]
pub struct BadDay;

/// Every month from January 1970, with its year, number and length.
fn months() -> impl Iterator<Item = (u32, u32, u32)> {
    (1970..=9999u32).flat_map(|year| {
        let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..).zip(lengths).map(move |(month, length)| (year, month, length))
    })
}

impl Day {
    /// In UTC.
    pub fn at(epoch_milliseconds: i64) -> Day {
        Day((epoch_milliseconds.max(0) / MILLISECONDS) as u32)
    }

    /// In epoch milliseconds, where days are those of UTC.
    pub fn ends_at(self) -> i64 {
        (i64::from(self.0) + 1) * MILLISECONDS
    }

    pub fn before(self) -> Day {
        Day(self.0.saturating_sub(1))
    }

    fn date(self) -> (u32, u32, u32) {
        let mut left = self.0;
        for (year, month, length) in months() {
            if left < length {
                return (year, month, left + 1);
            }
            left -= length;
        }
        (9999, 12, 31)
    }

    /// Such as "Friday 25 December".
    pub fn title(self) -> String {
        let (_, month, day) = self.date();
        let month = MONTHS.split(' ').nth(month as usize - 1).expect("there are twelve");
        format!("{} {day} {month}", WEEKDAYS[self.0 as usize % 7])
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.date();
        write!(f, "{year}-{month:02}-{day:02}")
    }
}

impl FromStr for Day {
    type Err = BadDay;

    fn from_str(text: &str) -> Result<Day, BadDay> {
        let parts = text.split('-').map(str::parse).collect::<Result<Vec<u32>, _>>().map_err(|_| BadDay)?;
        let &[year, month @ 1..=12, day @ 1..=31] = &parts[..] else { return Err(BadDay) };
        let earlier = months().take_while(|each| (each.0, each.1) < (year, month));
        let found = Day(earlier.map(|(.., length)| length).sum::<u32>() + day - 1);
        if found.date() == (year, month, day) { Ok(found) } else { Err(BadDay) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_follow_the_calendar() {
        for (number, text, title) in [
            (0, "1970-01-01", "Thursday 1 January"),
            (11016, "2000-02-29", "Tuesday 29 February"),
            (20812, "2026-12-25", "Friday 25 December"),
            (47541, "2100-03-01", "Monday 1 March"),
        ] {
            assert_eq!((Day(number).to_string().as_str(), Day(number).title().as_str()), (text, title));
            assert_eq!(text.parse(), Ok(Day(number)));
        }
        for text in ["", "2026-12", "2026-02-29", "2100-02-29", "2026-13-01", "1969-12-31", "99999-01-01"] {
            assert_eq!(text.parse::<Day>(), Err(BadDay), "{text}");
        }
        assert_eq!([Day::at(Day(5).ends_at() - 1), Day::at(Day(5).ends_at())], [Day(5), Day(6)]);
    }
}
