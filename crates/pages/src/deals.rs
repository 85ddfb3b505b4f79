//! Playing a deal of one's own, pasted or from a file.

use maud::{Markup, html};
use whist_rules::{Preset, Rules};

use crate::{
    Visit,
    deal_reader::{MOST_BYTES, MOST_DEALS, MOST_MEGABYTES, too_large},
    layout::Page,
    parts::preset_options,
};

const EXAMPLE: &str = "North: S AKQ4 H J72 D 106 C K953
East: S J97 H AK5 D Q984 C J102
South: S 1062 H Q863 D AK7 C A74
West: S 853 H 1094 D J532 C Q86";

pub fn page(visit: Visit) -> Markup {
    let turns_a_card = |&preset: &Preset| Rules::from(preset).turns_a_card();
    let turning: Vec<_> = Preset::ALL.into_iter().filter(turns_a_card).map(Preset::id).collect();
    let page = Page::new(visit, "Play a deal of your own");
    page.with("css/cards.css").with("css/diagram.css").with("css/deals.css").with("js/replay/deals.js").show(html! {
        p.opening {
            "Try a deal from a book, or from last night’s game, with the computer players. "
            "It is one hand of practice, and does not count in your results."
        }
        noscript { p.notice { "This page needs JavaScript. Please turn it on for this site." } }
        .columns {
            form.box.stack #paste {
                h2 { "Type or paste it" }
                .field {
                    label for="text" { "The deal" }
                    textarea #text rows="5" required spellcheck="false" autocapitalize="characters"
                        aria-describedby="how" {}
                }
                p.aside #how {
                    "Paste a diagram from a book, or give each seat and its cards, suit by suit. "
                    "Three hands are enough: "
                    code #example { (EXAMPLE) }
                }
                .row {
                    button.button.primary { "Read the deal" }
                    button.button.quiet #use-example type="button" { "Use this example" }
                }
            }
            section.box.stack {
                h2 { "Or open a file" }
                p {
                    "It may be a PBN file, as the replay of a hand here saves, a LIN file, plain text, "
                    "or a spreadsheet saved as CSV. "
                    "A file may have up to " (MOST_MEGABYTES) " MB and " (MOST_DEALS) " deals."
                }
                .field {
                    label for="file" { "A PBN file, or another file of deals" }
                    input #file type="file" data-most-bytes=(MOST_BYTES) data-too-large=(too_large().message);
                }
            }
        }
        .stack #found tabindex="-1" {}
        template #games data-turning=(turning.join(" ")) { (preset_options(visit.settings().rules.preset())) }
    })
}
