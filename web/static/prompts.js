// A question that the table waits on, with the odds of each answer.

import { play } from "./asking.js";
import { h } from "./dom.js";
import { notify, section, state } from "./store.js";
import { against, openTray } from "./tray.js";
import { bar, button, icon, small, titled } from "./widgets.js";

/** @param {PromptAnswer} answer */
function answerView({ choice, line, is_default, blocked, pool, chances, win, contests }) {
  const body = [
    h("b.label", null, titled(choice), " ", small(is_default && "usual")),
    h("span", null, chances.split(" · ")[0]),
    small(blocked || pool),
    against(contests),
    win !== null && bar(win),
  ];
  // The prompt knows whose it is, which need not be the character on screen.
  const draft = { line, character: "" };
  const tap = () => (blocked ? notify(blocked) : play(draft));
  return h(
    "div.line",
    { key: line },
    button(body, tap, { class: "row answer", "aria-disabled": !!blocked }),
    icon("⋯", `Options for ${choice}`, () => openTray(titled(choice), draft), !!blocked),
  );
}

export const promptViews = () =>
  section("prompts").map((prompt, at) =>
    h(
      "details.prompt",
      { key: prompt.id, open: at === 0 && !state.panel },
      h(
        "summary",
        null,
        h("span", { role: "alert" }, prompt.text),
        " ",
        small(section("seat").characters[1] && prompt.who),
      ),
      small(prompt.facts.join(" · ")),
      prompt.answers.map(answerView),
    ),
  );
