//! How often each two of the cast choose different cards, and the habits that set each apart.

#[path = "../tests/survey/mod.rs"]
mod survey;

use clap::Parser;
use cpu_time::ProcessTime;
use rayon::prelude::*;
use survey::habits::HABITS;
use whist_players::CAST;

#[derive(Parser)]
struct Args {
    /// Free choices for each game
    #[arg(long, default_value_t = 5000)]
    choices: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Args { choices: count, seed, bench } = Args::parse();
    if !bench {
        return;
    }
    let (mut all_views, mut all_choices) = (Vec::new(), CAST.each_ref().map(|_| Vec::new()));
    for preset in survey::GAMES {
        let views = survey::free_choices(preset, count, seed);
        let answers = CAST.each_ref().map(|character| {
            let started = ProcessTime::now();
            let choices: Vec<_> =
                views.par_iter().map(|view| survey::choice(character.strategy(), view, seed)).collect();
            (choices, 1e3 * started.elapsed().as_secs_f64() / count as f64)
        });
        heading(&format!("{}: % of {count} free choices that differ", preset.title()));
        for (character, (own, _)) in CAST.iter().zip(&answers) {
            row(character.name, answers.iter().map(|(other, _)| survey::difference(own, other)), 1);
        }
        row("ms of CPU for a choice", answers.iter().map(|answer| answer.1), 3);
        all_views.extend(views);
        all_choices.iter_mut().zip(answers).for_each(|(all, (choices, _))| all.extend(choices));
    }
    heading("Habits: % of the chances in both games");
    row("Grands", CAST.iter().map(|character| survey::grands(character.strategy(), count / 2, seed)), 0);
    for habit in HABITS {
        row(habit.name, all_choices.iter().map(|choices| habit.percentage(&all_views, choices)), 0);
    }
}

fn heading(title: &str) {
    println!("\n{title}\n{:40}{}", "", CAST.each_ref().map(|one| format!("{:>8}", one.name)).concat());
}

fn row(name: &str, figures: impl Iterator<Item = f64>, decimals: usize) {
    println!("{name:40}{}", figures.map(|figure| format!("{figure:8.decimals$}")).collect::<String>());
}
