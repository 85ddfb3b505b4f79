// The player's remembered choices. Each takes effect, and is saved, as it is made.

import { choice, field, form, openDialog, toggle } from "../dialog.js";
import { h, spoken } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { capital } from "../felt/words.js";
import { saveProfile, saveSettings } from "../host.js";
import { attempt } from "./notice.js";
import { state, update } from "./state.js";

/** @import { ProfileChange, Settings, Speed, Theme } from "../protocol.js" */

/** Saves go one after another, so that the last choice is the one that stays. */
let saving = Promise.resolve(/** @type {unknown} */ (null));

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  update({ settings: { ...state.settings, ...changes } });
  if (state.me) saving = saving.then(() => attempt(saveSettings(state.settings)));
}

/**
 * @param {ProfileChange} profile
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function changeProfile(profile) {
  const me = await attempt(saveProfile(profile));
  if (me) update({ me });
  return Boolean(me);
}

/** @param {string} value */
export const nameInput = (value) =>
  h("input", {
    type: "text",
    value,
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "done",
    dir: "auto",
  });

/** The field "Your name", which saves itself. */
export function nameForm() {
  const input = nameInput(state.me?.name ?? "");
  input.addEventListener("change", () => changeProfile({ name: input.value }));
  return form("", () => {}, field("Your name", input));
}

/** @type {Speed[]} */
const SPEEDS = ["slow", "normal", "fast", "instant"];
/** @type {Theme[]} */
const THEMES = ["pine", "lake", "lingonberry", "midnight"];

export function openSettings() {
  const { me, settings, catalogue } = state;
  /** @type {(name: "four_colour" | "large_cards" | "single_tap" | "auto_play", label: string, detail?: string) => HTMLElement} */
  const option = (name, label, detail) =>
    toggle(label, settings[name], (on) => changeSettings({ [name]: on }), detail);
  const speed = choice(
    "Speed",
    SPEEDS.map((each) => [each, capital(each)]),
    settings.speed,
    (chosen) => changeSettings({ speed: chosen }),
  );
  speed.append(
    h("p", "aside", "How long cards and tricks stay in sight. Friends play at the slowest one’s speed."),
  );

  openDialog("Settings", [
    me && nameForm(),
    me &&
      choice(
        "Your picture",
        catalogue.avatars.map((id) => [id, avatarImage(id), spoken(id)]),
        me.avatar,
        (avatar) => changeProfile({ avatar }),
        "portraits small",
      ),
    speed,
    choice(
      "Table",
      THEMES.map((theme) => [theme, h("span", { class: "swatch", "data-theme": theme }), capital(theme)]),
      settings.theme,
      (theme) => changeSettings({ theme }),
      "portraits cloths",
    ),
    choice(
      "Order of cards",
      [
        ["high_first", "Aces on the left"],
        ["low_first", "Aces on the right"],
      ],
      settings.sort,
      (sort) => changeSettings({ sort }),
    ),
    h(
      "div",
      {},
      toggle("Sound", !settings.muted, (on) => changeSettings({ muted: !on })),
      option("large_cards", "Large cards", "Bigger numbers and suit signs."),
      option("four_colour", "Four-colour deck", "Blue diamonds and green clubs."),
      option("single_tap", "Play with one tap", "Otherwise one tap lifts a card and a second plays it."),
      option("auto_play", "Play a forced card for me", "After a pause that gives nothing away."),
      document.fullscreenEnabled && toggle("Full screen", Boolean(document.fullscreenElement), setFullScreen),
    ),
  ]);
}

/** @param {boolean} on */
async function setFullScreen(on) {
  if (on === Boolean(document.fullscreenElement)) return;
  await attempt(on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  // The full screen is laid over any open dialog, so it must be opened again.
  openSettings();
}
