// A group's wins, for the evening and for all time.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { listed } from "../felt/words.js";

/** @import { GroupInfo, TallyInfo, TallyLine } from "../protocol.js" */

/** @param {GroupInfo} group */
export function openTally({ evening, all_time, evening_ends_at, matches }) {
  const count = `${matches} ${matches === 1 ? "match" : "matches"}`;
  const allTonight = JSON.stringify(evening) === JSON.stringify(all_time);
  openDialog("Tally", [
    section(Date.now() < evening_ends_at ? "This evening" : "Last time", evening),
    allTonight
      ? h("p", "aside", `This table has played ${count} in all.`)
      : section(`All time: ${count}`, all_time),
  ]);
}

/**
 * @param {string} title
 * @param {TallyInfo} tally
 */
const section = (title, { people, partnerships }) =>
  h(
    "section",
    { class: "tally", "aria-label": title },
    h("h3", {}, title),
    lines("Player", people),
    partnerships.length > 0 && lines("Partners", partnerships),
  );

/**
 * @param {string} who
 * @param {TallyLine[]} tally
 */
function lines(who, tally) {
  const titles = [who, "Won", "Played"].map((title) => h("th", { scope: "col" }, title));
  const rows = tally.map(({ names, won, played }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, listed(names))),
      h("td", {}, String(won)),
      h("td", {}, String(played)),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, ...titles)), h("tbody", {}, ...rows));
}
