//! Lessons and puzzles, and the page that leads to them. Both are played in `web/learn.html`.

pub mod lesson;
pub mod puzzle;
pub mod question;
pub mod scripts;

use maud::{Markup, html};
use whist_players::{
    coach::Lesson,
    puzzles::{Filter, Topic},
};
use whist_table::{learning::Learning, results::Ladder};

use crate::{
    Addresses, Visit, ladder,
    layout::Page,
    parts::{avatar, counted, icon, lead},
};
use scripts::script;

pub fn page(visit: Visit, learning: &Learning, ladder: &Ladder) -> Markup {
    let at = visit.at;
    Page::new(visit, "Learn").with("css/learn-page.css").show(html! {
        (next_step(at, learning))
        section.box {
            h2 { "Lessons" }
            ol.rows.lessons { @for lesson in Lesson::ALL { (lesson_row(at, lesson, learning)) } }
        }
        .columns { (puzzles(at, learning)) (ladder::summary(at, ladder)) }
        .leads {
            (lead(&at.rules(), "help", "How to play", "The rules of every game, in plain words."))
            (lead(&at.computers(), "computer", "Meet the computer players", "From gentle Pip to Aurora the champion."))
            (lead(&at.deals(), "plus", "Play a deal of your own", "From a book, or last night’s game."))
        }
    })
}

fn is_done(lesson: Lesson, learning: &Learning) -> bool {
    learning.lessons.contains(lesson.id())
}

fn next_step(at: &Addresses, learning: &Learning) -> Markup {
    let (title, line, label, address) = match Lesson::ALL.into_iter().find(|&it| !is_done(it, learning)) {
        Some(lesson) => {
            (script(lesson).title, script(lesson).summary, "Start the lesson", at.lesson(lesson.id()))
        }
        None if learning.due().is_empty() => (
            "Puzzles",
            "You have done every lesson. Now find the best card by yourself.",
            "Solve a puzzle",
            at.puzzles(),
        ),
        None => (
            "Your own mistakes",
            "Go back to a card that cost you, and find a better one.",
            "Try one again",
            at.own_mistakes(),
        ),
    };
    html! {
        section.box.centred.next-step {
            (avatar(at, "tilda"))
            h2 { (title) }
            a.button.primary href=(address) { (label) }
            p { (line) }
        }
    }
}

fn lesson_row(at: &Addresses, lesson: Lesson, learning: &Learning) -> Markup {
    let script = script(lesson);
    html! {
        li {
            a.words href=(at.lesson(lesson.id())) { strong { (script.title) } " " span.aside { (script.summary) } }
            @if is_done(lesson, learning) { span.done { (icon("check")) "Done" } }
        }
    }
}

fn puzzles(at: &Addresses, learning: &Learning) -> Markup {
    let row = |address: String, title: &str, standing: String| {
        html! { li { a.words href=(address) { strong { (title) } } span.aside { (standing) } } }
    };
    let standing = |filter| match puzzle::tally(filter, learning) {
        (0, total) => counted(total as i64, "puzzle", "puzzles"),
        (solved, total) => format!("{solved} of {total} solved"),
    };
    let due = learning.due().len();
    html! {
        section.box {
            h2 { "Puzzles" }
            ul.rows.topics {
                (row(at.puzzles(), "All, from easy to hard", standing(Filter::All)))
                @for topic in Topic::ALL {
                    (row(at.puzzles_on_topic(topic.id()), topic.name(), standing(Filter::Topic(topic))))
                }
                (row(at.own_mistakes(), "Your own mistakes", if due > 0 { format!("{due} waiting") } else { String::new() }))
            }
        }
    }
}
