//! Playing a deal of one's own, pasted or from a PBN file.

use maud::{Markup, html};

use crate::{
    Visit,
    deal_reader::{MOST_BYTES, MOST_DEALS, MOST_MEGABYTES, too_large},
    layout::Page,
    parts::preset_options,
};

const EXAMPLE: &str = "N:AKQ4.J72.T6.K953 J97.AK5.Q984.JT2 T62.Q863.AK7.A74 853.T94.J532.Q86";

pub fn page(visit: Visit) -> Markup {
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
                    textarea #text rows="3" required spellcheck="false" autocapitalize="characters"
                        aria-describedby="how" {}
                }
                p.aside #how {
                    "Start with a seat and a colon, then give the hands clockwise from that seat. "
                    "Each hand is spades, hearts, diamonds and clubs, with a period between suits: "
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
                    "Bridge programs save deals as PBN files, and so does the replay of a hand here. "
                    "A file may have up to " (MOST_MEGABYTES) " MB and " (MOST_DEALS) " deals."
                }
                .field {
                    label for="file" { "A PBN file" }
                    input #file type="file" data-most-bytes=(MOST_BYTES) data-too-large=(too_large().message);
                }
            }
        }
        .stack #found tabindex="-1" {}
        template #games { (preset_options(visit.settings().rules.preset())) }
    })
}
