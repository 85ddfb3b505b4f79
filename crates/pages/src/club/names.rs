//! Saying who is playing, by ticking members and by typing or pasting names.

use maud::{Markup, html};
use whist_club::{Club, MemberId, Night, club::Member, night::Format};
use whist_table::{Cause, Name, Refusal};

use super::Typed;

/// A night's pairs, as they would be typed.
pub(super) fn pairs_of(club: &Club, night: &Night) -> Option<String> {
    let line = |&[one, other]: &[_; 2]| format!("{} & {}\n", club.name_of(one), club.name_of(other));
    (night.terms.format == Format::Pairs).then(|| night.present.as_chunks().0.iter().map(line).collect())
}

/// Those who were at the `last` night can be ticked all at once.
pub(super) fn fields(club: &Club, typed: &Typed, last: Option<&Night>) -> Markup {
    let last_time = last.map(Night::everyone).unwrap_or_default();
    let ticked: Vec<_> = ticked(club, typed).collect();
    let mut listed = club.roster();
    listed.extend(ticked.iter().filter(|member| member.removed));
    let came = |id| last_time.iter().any(|&it| club.same_as(it) == id);
    html! {
        @if !listed.is_empty() {
            fieldset.choice {
                legend { "Tick the members who are here" }
                .row.small-buttons hidden {
                    @if let Some(last) = last {
                        button.button type="button" data-tick="[data-came]" data-pairs=[pairs_of(club, last)] { "As last time" }
                    }
                    button.button type="button" data-tick="*" { "Everyone" }
                    button.button type="button" data-tick=":not(*)" { "Nobody" }
                }
                .roster {
                    @for member in &listed {
                        label {
                            input type="checkbox" name="member" value=(member.id) data-came[came(member.id)]
                                checked[ticked.contains(member)];
                            bdi { (member.name) }
                        }
                    }
                }
            }
        }
        .field {
            label for="names" {
                span.unless-pairs {
                    @if listed.is_empty() { "Type or paste the names" } @else { "Add anyone new" } ", one on each line"
                }
                span.if-pairs { "The pairs, one on each line, as in “Ann & Bo”" }
            }
            (text_area(typed, if listed.is_empty() { 8 } else { 4 }))
        }
        p.head-count role="status" {}
    }
}

pub(super) fn text_area(typed: &Typed, rows: u32) -> Markup {
    html! {
        textarea #names name="names" rows=(rows) dir="auto" spellcheck="false" autocapitalize="words" {
            (typed.text("names"))
        }
    }
}

fn ticked<'a>(club: &'a Club, typed: &'a Typed) -> impl Iterator<Item = &'a Member> {
    typed.all("member").filter_map(|id| club.member(MemberId(id.parse().ok()?)))
}

/// Those who are ticked and those who are written. In pairs, partners are side by side.
pub fn read(club: &Club, typed: &Typed, pairs: bool) -> Result<Vec<Name>, Refusal> {
    let text = typed.text("names");
    let mut names = if pairs { partners(text)? } else { written(text)? };
    let is_written = |member: &Member| names.iter().any(|name| club.named(name) == Some(member));
    let ticked: Vec<_> = ticked(club, typed).filter(|member| !(pairs && is_written(member))).collect();
    for member in ticked {
        names.push(Name::parse(&member.name)?);
    }
    Ok(names)
}

/// A name on each line, as from a spreadsheet or a numbered list; or one line with commas.
pub fn written(text: &str) -> Result<Vec<Name>, Refusal> {
    match lines(text)[..] {
        [line] => names_in(line, &[',', ';', '\t']),
        ref lines => lines.iter().map(|line| name(&line.replace('\t', " "))).collect(),
    }
}

fn partners(text: &str) -> Result<Vec<Name>, Refusal> {
    let pair = |line: &str| match line.replace(" and ", "&") {
        line if line.contains('&') => names_in(&line, &['&']),
        line => names_in(&line, &['+', '/', ',', ';', '\t']),
    };
    let lines = lines(text).into_iter().map(pair).collect::<Result<Vec<_>, _>>()?;
    let is_plain_list = lines.len() == 1 || lines.iter().all(|line| line.len() == 1);
    match lines.iter().find(|line| line.len() % 2 == 1) {
        Some(line) if !is_plain_list => Err(Cause::Malformed.because(format!(
            "The line with “{}” is not a pair. Write two names, as in “Ann & Bo”.",
            line[0]
        ))),
        _ => Ok(lines.concat()),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(without_mark).filter(|line| !line.is_empty()).collect()
}

fn without_mark(line: &str) -> &str {
    let line = line.trim();
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match numbered.len() < line.len() {
        true => numbered.strip_prefix(['.', ')', '\t']),
        false => line.strip_prefix('•').or(line.strip_prefix("- ")).or(line.strip_prefix("* ")),
    };
    rest.unwrap_or(line).trim().trim_end_matches([',', ';'])
}

fn names_in(line: &str, separators: &[char]) -> Result<Vec<Name>, Refusal> {
    line.split(separators).filter(|part| !part.trim().is_empty()).map(|part| name(part.trim())).collect()
}

fn name(text: &str) -> Result<Name, Refusal> {
    let start: String = text.chars().take(2 * Name::LONGEST).collect();
    Name::parse(text).map_err(|error| Cause::Malformed.because(format!("“{start}” cannot be used. {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(names: Result<Vec<Name>, Refusal>) -> String {
        names.map_or_else(|it| it.message, |it| it.iter().map(Name::as_str).collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn lists_are_read_as_people_paste_them() {
        for (text, names) in [
            ("Åse\r\n\r\n  Bo  \r\n", "Åse|Bo"),
            ("Åse, Bo; Cy,", "Åse|Bo|Cy"),
            ("1. Åse\n2) Bo\n3\tCy\n• Di\n- Ed,\n4 Aces", "Åse|Bo|Cy|Di|Ed|4 Aces"),
            ("Olson, Ann\nBo\tBerg\n\t\n", "Olson, Ann|Bo Berg"),
        ] {
            assert_eq!(joined(written(text)), names);
        }
        assert!(
            joined(written("Bo\nAnn Marie Kristina Johansdotter"))
                .starts_with("“Ann Marie Kristina Johansdotter”")
        );
    }

    #[test]
    fn partners_stay_side_by_side() {
        assert_eq!(joined(partners("Olson, Ann & Bo\nCy and Di\nEd\tFay")), "Olson, Ann|Bo|Cy|Di|Ed|Fay");
        assert_eq!(joined(partners("Ann\nBo\nCy\nDi")), "Ann|Bo|Cy|Di");
        assert!(joined(partners("Ann & Bo\nCy\nDi & Ed\nFay")).contains("“Cy” is not a pair"));
    }
}
