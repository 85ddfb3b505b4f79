// The player's remembered choices. Each takes effect, and is saved, as it is made.

import { choice, complain, field, form, openDialog, toggle } from "../dialog.js";
import { h, spoken } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { capital } from "../felt/words.js";
import { saveProfile, saveSettings } from "../host.js";
import { attempt, notify } from "./notice.js";
import { state, update } from "./state.js";

/** @import { ProfileChange, Settings, Speed, Theme } from "../protocol.js" */

const RETRY_AFTER = 10_000;
let retry = 0;
/** Saves go one after another, so that the last choice is the one that stays. */
let saving = Promise.resolve();
/** @type {Partial<Settings>} What has been changed here, and the host does not have yet. */
let unsaved = {};
/** @type {Set<HTMLElement>} */
const unsavedControls = new Set();

/**
 * @param {Partial<Settings>} changes
 * @param {HTMLElement} [control]
 */
export function changeSettings(changes, control) {
  unsaved = { ...unsaved, ...changes };
  if (control) unsavedControls.add(control);
  adoptSettings(state.settings);
}

/**
 * Takes the host's settings, keeps what was changed here meanwhile, and saves that.
 * @param {Settings} settings
 */
export function adoptSettings(settings) {
  update({ settings: { ...settings, ...unsaved } });
  if (state.me) saving = saving.then(save);
}

async function save() {
  const sent = unsaved;
  if (Object.keys(sent).length === 0) return;
  try {
    const { settings } = await saveSettings(sent);
    if (unsaved !== sent) return;
    unsaved = {};
    for (const control of unsavedControls) complain(control);
    unsavedControls.clear();
    update({ settings });
  } catch (error) {
    const message = `Not saved yet. ${/** @type {Error} */ (error).message} We will try again.`;
    for (const control of unsavedControls) {
      tell(control, message);
      if (!control.isConnected) unsavedControls.delete(control);
    }
    clearTimeout(retry);
    retry = window.setTimeout(() => adoptSettings(state.settings), RETRY_AFTER);
  }
}

/**
 * Beside the control, unless its dialog has been closed.
 * @type {(control: HTMLElement, message: string) => void}
 */
const tell = (control, message) => (control.isConnected ? complain(control, message) : notify(message));

/**
 * @param {ProfileChange} profile
 * @param {HTMLElement} control
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function changeProfile(profile, control) {
  try {
    update({ me: await saveProfile(profile) });
    complain(control);
    return true;
  } catch (error) {
    tell(control, `Not saved. ${/** @type {Error} */ (error).message}`);
    return false;
  }
}

/** @param {string} value */
export function nameInput(value) {
  const input = h("input", {
    type: "text",
    value,
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "done",
    dir: "auto",
  });
  // Said while typing, since the tap that ends it may also take the field away.
  input.addEventListener("input", () => {
    const most = state.catalogue.longest_name;
    const isLong = [...input.value.trim().normalize()].length > most;
    complain(input, isLong ? `A name can have at most ${most} characters.` : "");
  });
  return input;
}

/** The field "Your name", which saves itself. */
export function nameForm() {
  const input = nameInput(state.me?.named ? state.me.name : "");
  input.addEventListener("change", () => changeProfile({ name: input.value }, input));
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
    toggle(label, settings[name], (on, control) => changeSettings({ [name]: on }, control), detail);
  const speed = choice(
    "Speed",
    SPEEDS.map((each) => [each, capital(each)]),
    settings.speed,
    (chosen, control) => changeSettings({ speed: chosen }, control),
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
        (avatar, control) => changeProfile({ avatar }, control),
        "portraits small",
      ),
    speed,
    choice(
      "Table",
      THEMES.map((theme) => [theme, h("span", { class: "swatch", "data-theme": theme }), capital(theme)]),
      settings.theme,
      (theme, control) => changeSettings({ theme }, control),
      "portraits cloths",
    ),
    choice(
      "Order of cards",
      [
        ["high_first", "Aces on the left"],
        ["low_first", "Aces on the right"],
      ],
      settings.sort,
      (sort, control) => changeSettings({ sort }, control),
    ),
    h(
      "div",
      {},
      toggle(
        "Sound",
        !settings.muted,
        (on, control) => changeSettings({ muted: !on }, control),
        "On an iPhone or iPad, the silent switch mutes it too.",
      ),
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
