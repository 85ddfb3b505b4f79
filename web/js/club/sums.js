// Which results real cards can give. The server's `Terms::check_score` has the last word, in the same sentences.

/**
 * @typedef {object} Scoring
 * @property {number} hands That one result covers.
 * @property {number[]} [points] What one hand can add to a side's points. Without them, tricks are counted.
 */

/**
 * @param {string} text
 * @returns {number | null} Null if it is blank, and NaN if it is not a whole number.
 */
export function readFigure(text) {
  const plain = text.trim().replace(/[−–]/, "-");
  if (plain === "") return null;
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : Number.NaN;
}

/**
 * The other side's figure, where one side's settles it.
 * @param {Scoring} scoring
 * @param {number | null} figure
 */
export function restOf({ hands, points }, figure) {
  if (figure === null || Number.isNaN(figure)) return null;
  if (points) return hands === 1 && figure !== 0 ? 0 : null;
  return figure >= 0 && figure <= 13 * hands ? 13 * hands - figure : null;
}

/**
 * Why a result cannot be right, or "". Half a result is judged as far as it goes.
 * @param {Scoring} scoring
 * @param {(number | null)[]} figures
 */
export function faultOf({ hands, points }, figures) {
  const [ns = null, ew = null] = figures;
  const tricks = 13 * hands;
  if (figures.some(Number.isNaN)) return "Please give whole numbers.";
  if (!points && figures.some((it) => it !== null && (it < 0 || it > tricks)))
    return `A side takes from 0 to ${tricks} tricks.`;
  if (ns === null || ew === null) return "";
  if (!points)
    return ns + ew === tricks ? "" : `${ns} and ${ew} make ${ns + ew}, but there are ${tricks} tricks.`;
  const totals = [new Set([0])];
  for (let last = [0]; totals.length <= hands; ) {
    last = [...new Set(last.flatMap((total) => points.map((step) => total + step)))];
    totals.push(new Set(last));
  }
  if (totals.some((ours, count) => ours.has(ns) && totals[hands - count]?.has(ew))) return "";
  return `${ns} and ${ew} cannot be the points of ${hands === 1 ? "one hand" : `${hands} hands`}.`;
}
