//! What every page tells the browser: the shared part of the head, and the manifest for a home screen.

use maud::{Markup, html};
use serde_json::json;

use crate::Addresses;

const BAIZE: &str = "#143c2e";
const WOOD: &str = "#21140c";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    Site,
    /// The table and the replay, which reach to the edges of the screen.
    Room,
}

pub(crate) fn shared(at: &Addresses, look: Look) -> Markup {
    let room = look == Look::Room;
    html! {
        meta charset="utf-8";
        meta name="viewport" content={ "width=device-width, initial-scale=1" @if room { ", viewport-fit=cover" } };
        meta name="theme-color" content=(if room { WOOD } else { BAIZE });
        meta name="mobile-web-app-capable" content="yes";
        meta name="whist-pages" content=(at.page_prefix());
        link rel="icon" href=(at.file("art/icon.svg")) type="image/svg+xml";
        link rel="apple-touch-icon" href=(at.file("art/apple-touch-icon.png"));
        link rel="manifest" href=(at.manifest());
        link rel="stylesheet" href=(at.file("css/base.css"));
        link rel="stylesheet" href=(at.file("css/forms.css"));
        // Named here so that the service worker keeps them, with the modules that import them.
        link rel="modulepreload" href=(at.file("js/addresses.js"));
        link rel="modulepreload" href=(at.file("js/host.js"));
        link rel="modulepreload" href=(at.file("js/transport.js"));
    }
}

/// Fills in `{{head}}`, `{{static}}`, `{{offline}}` and `{{build}}` in a text file of `web/`.
pub fn fill(template: &str, at: &Addresses, build: &str) -> String {
    template
        .replace("{{head}}", &shared(at, Look::Room).into_string())
        .replace("{{static}}", at.files())
        .replace("{{offline}}", &at.offline())
        .replace("{{build}}", build)
}

pub fn manifest(at: &Addresses) -> String {
    let icon = |file: &str, sizes: &str, purpose: &str| json!({ "src": at.file(file), "sizes": sizes, "type": "image/png", "purpose": purpose });
    let manifest = json!({
        // With no "id", the app is known by its start, which keeps apart copies in different folders.
        "name": "Whist",
        "short_name": "Whist",
        "description": "Minnesota Whist and trump Whist, against the computer or with friends",
        "lang": "en",
        "start_url": at.root(),
        "scope": at.root(),
        "display": "fullscreen",
        "theme_color": BAIZE,
        "background_color": BAIZE,
        "icons": [
            icon("art/icon-192.png", "192x192", "any"),
            icon("art/icon-512.png", "512x512", "any"),
            icon("art/icon-maskable-512.png", "512x512", "maskable"),
        ],
    });
    manifest.to_string()
}
