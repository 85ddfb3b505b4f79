//! A day of the calendar, which names a set of daily deals.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use time::{Date, Month};

const MILLISECONDS: i64 = 24 * 60 * 60 * 1000;
const FIRST_JULIAN_DAY: i32 = 2_440_588;

/// Days since 1 January 1970. Written as `2026-12-25`, and stored as the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a day is written like 2026-12-25")]
pub struct BadDay;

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

    fn date(self) -> Date {
        Date::from_julian_day(FIRST_JULIAN_DAY.saturating_add_unsigned(self.0)).unwrap_or(Date::MAX)
    }

    /// Such as "Friday 25 December".
    pub fn title(self) -> String {
        let date = self.date();
        format!("{} {} {}", date.weekday(), date.day(), date.month())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.date().fmt(f)
    }
}

impl FromStr for Day {
    type Err = BadDay;

    fn from_str(text: &str) -> Result<Day, BadDay> {
        let read = || {
            let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return None };
            let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
            let date = Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()?;
            (date.to_julian_day() - FIRST_JULIAN_DAY).try_into().ok()
        };
        read().map(Day).ok_or(BadDay)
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
