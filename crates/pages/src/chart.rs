//! A figure over time, as SVG.

use maud::{Markup, html};
use whist_table::results::{Rating, RatingPoint};

const LEFT: f64 = 46.0;
const RIGHT: f64 = 352.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 138.0;

pub struct Chart {
    /// From the left, where the first is at 0. There is at least one.
    pub points: Vec<(u32, f64)>,
    /// The least distance between lines of the grid.
    pub step: f64,
    pub from_zero: bool,
    /// For a screen reader.
    pub summary: String,
    /// What is written under each end.
    pub ends: [String; 2],
}

/// Begins at a newcomer's rating, so that one match already makes a line.
pub fn of_rating(points: &[RatingPoint]) -> Markup {
    let first = (0, Rating::default().value);
    let points: Vec<_> = [first].into_iter().chain(points.iter().map(|it| (it.number, it.value))).collect();
    let ((matches, latest), (lowest, highest)) = (points[points.len() - 1], range(&points));
    let summary = format!(
        "Rating chart: from {:.0} to {latest:.0}, with {lowest:.0} the lowest and {highest:.0} the highest",
        first.1
    );
    let ends = ["Start".into(), format!("Match {matches}")];
    Chart { points, step: 25.0, from_zero: false, summary, ends }.draw()
}

impl Chart {
    pub fn draw(&self) -> Markup {
        let points = &self.points;
        let ((last, latest), (lowest, highest)) = (points[points.len() - 1], range(points));
        let lines = grid(if self.from_zero { 0.0 } else { lowest }, highest, self.step);
        let (floor, ceiling) = (lines[0], lines[lines.len() - 1]);
        let x = |number: u32| tenths(LEFT + (RIGHT - LEFT) * f64::from(number) / f64::from(last.max(1)));
        let y = |value: f64| tenths(BOTTOM - (BOTTOM - TOP) * (value - floor) / (ceiling - floor));
        let line: String =
            points.iter().map(|&(number, value)| format!("{},{} ", x(number), y(value))).collect();
        html! {
            svg.chart viewBox="0 0 360 164" role="img" aria-label=(self.summary) {
                polygon points={ (line) (RIGHT) "," (BOTTOM) " " (LEFT) "," (BOTTOM) } {}
                @for &value in &lines {
                    line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                    text x=(LEFT - 6.0) y=(y(value)) dy="4" text-anchor="end" { (value) }
                }
                polyline points=(line) {}
                circle cx=(x(last)) cy=(y(latest)) r="4" {}
                text x=(LEFT) y="158" { (self.ends[0]) }
                text x=(RIGHT) y="158" text-anchor="end" { (self.ends[1]) }
            }
        }
    }
}

fn range(points: &[(u32, f64)]) -> (f64, f64) {
    let values = || points.iter().map(|&(_, value)| value);
    (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max))
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// From two to five round values that enclose the range.
fn grid(lowest: f64, highest: f64, mut step: f64) -> Vec<f64> {
    while (highest - lowest) / step > 3.0 {
        step *= 2.0;
    }
    let first = (lowest / step).floor() as i32;
    let last = ((highest / step).ceil() as i32).max(first + 1);
    (first..=last).map(|line| f64::from(line) * step).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grid_encloses_any_range() {
        for (lowest, highest) in [(1500.0, 1500.0), (1499.2, 1500.0), (1412.0, 1487.0), (-310.0, 2950.0)] {
            let lines = super::grid(lowest, highest, 25.0);
            assert!((2..=5).contains(&lines.len()), "{lines:?}");
            assert!(lines[0] <= lowest && highest <= lines[lines.len() - 1], "{lines:?}");
        }
    }
}
