// Runs a lesson: asks each question until it is answered rightly, and lets the trick go on.

import { address } from "../addresses.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h, link } from "../dom.js";
import { markLearnt } from "../host.js";
import { ask } from "./ask.js";
import { keepTrying, openRoom } from "./room.js";
import { hush, offerNext, PRIMARY, pressed, say, showProgress } from "./slate.js";

/** @import { Choice, LessonPage, Maxim, Question } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */

/** After this many wrong tries, the right card is marked. */
const TRIES = 2;

/**
 * @param {string} id
 * @param {LessonPage} lesson
 */
export async function teach(id, lesson) {
  const { title, learner, others, principles } = lesson;
  const tool = button("Sayings", () => openDialog(title, [maxims(principles)]), {
    class: "tool",
    icon: "help",
  });
  const stage = openRoom(title, learner, others, tool);
  const questions = lesson.examples.flat();
  // A reload, or a return from a link, takes up the lesson where it was.
  const first = Math.min(history.state?.step ?? 0, questions.length - 1);

  for (const [index, question] of questions.entries()) {
    if (index < first) continue;
    history.replaceState({ step: index }, "");
    showProgress(index, questions.length);
    hush();
    if (index === 0) {
      stage.lay(question.sight);
      await introduce(lesson);
    }
    const isFresh = index === first || lesson.examples.some(([opening]) => opening === question);
    await (isFresh ? stage.open(question.sight) : stage.playOn(question.sight));
    const { then, reply, principle } = await untilRight(stage, question, lesson);
    hush();
    if (then) await stage.playAndRest(then);
    say({ tone: "right", heading: principle ? `${principle.name}.` : "Good.", text: reply });
    if (index < questions.length - 1) await pressed("Next");
  }
  history.replaceState(null, "");
  showProgress(questions.length, questions.length);
  const saved = keepTrying(() => markLearnt({ lesson: id }));
  offerNext(button("Finish", () => conclude(lesson, saved), PRIMARY));
}

/** @param {LessonPage} lesson */
function introduce({ title, opening }) {
  const begin = button("Begin", () => dialog.close(), PRIMARY);
  const paragraphs = opening.map((text) => h("p", {}, text));
  const dialog = openDialog(title, paragraphs, { footer: [begin] });
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * @param {Stage} stage
 * @param {Question} question
 * @param {LessonPage} lesson
 * @returns {Promise<Choice>}
 */
async function untilRight(stage, question, { learner, points_the_way }) {
  say({ text: question.prompt });
  for (let tries = 0; ; tries += 1) {
    const choice = await ask(stage, question, learner.settings, points_the_way || tries >= TRIES);
    if (choice.then) return choice;
    say({ tone: "wrong", heading: "Try again.", text: choice.reply });
  }
}

/**
 * @param {LessonPage} lesson
 * @param {() => Promise<unknown>} saved
 */
function conclude({ closing, principles, next }, saved) {
  const fault = h("p", { class: "fault", role: "alert", hidden: true });
  /** @type {(label: string, to: string, look?: typeof PRIMARY) => HTMLElement} */
  const leave = (label, to, look) =>
    button(
      label,
      () =>
        saved().then(
          () => {
            closeDialog();
            location.assign(to);
          },
          (error) => {
            Object.assign(fault, { hidden: false, textContent: `${error.message} Please try again.` });
            fault.scrollIntoView({ block: "nearest" });
          },
        ),
      look,
    );
  const onward = next
    ? leave("Next lesson", address.lesson(next), PRIMARY)
    : leave("Puzzles", address.puzzles, PRIMARY);
  const body = [fault, h("p", {}, closing), h("h3", {}, "Sayings to remember"), maxims(principles)];
  openDialog("Well done!", body, { footer: [leave("Play", address.home), onward] });
}

/** @param {Maxim[]} principles */
function maxims(principles) {
  const items = principles.map(({ id, name, maxim, has_puzzles }) => {
    const puzzles = link("Puzzles", address.puzzlesOnPrinciple(id), { class: "" });
    puzzles.ariaLabel = `Puzzles: ${name}`;
    return h("li", {}, h("b", {}, `${name}. `), `${maxim} `, has_puzzles && puzzles);
  });
  return h("ul", "maxims", ...items);
}
