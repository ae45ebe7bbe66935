// Taking entries on the front of a card, and marking them on its back.
// An entry is the text typed, or the index of the option picked as text; "" is none.

const all = (root, selector) => Array.from(root.querySelectorAll(selector));

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function showSide(target, template) {
  target.textContent = "";
  target.append(template.content.cloneNode(true));
}

// Makes buttons of which one at most is pressed, and reports its index, or -1.
function pickOne(buttons, onPick) {
  for (const button of buttons) {
    button.setAttribute("aria-pressed", false);
    button.onclick = () => {
      const picked = button.getAttribute("aria-pressed") === "true" ? null : button;
      buttons.forEach((each) => each.setAttribute("aria-pressed", each === picked));
      onPick(buttons.indexOf(picked));
    };
  }
}

// Says under a box why its entry cannot be read. True if there is anything to say.
function warnIfUnreadable(box) {
  const problem = (box.value.trim() && readEntry(box.value).problem) || "";
  box.nextElementSibling.textContent = problem;
  box.setAttribute("aria-invalid", Boolean(problem));
  return Boolean(problem);
}

function addBox(holder, onInput, onEnter) {
  const box = element("input", "");
  const attributes = {
    type: "text",
    placeholder: "{{card.your_answer}}",
    maxlength: 60,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
  };
  Object.entries(attributes).forEach(([name, value]) => box.setAttribute(name, value));
  const warning = element("p", "warning");
  warning.setAttribute("role", "alert");
  holder.append(box, warning);
  box.oninput = () => {
    if (warning.textContent) warnIfUnreadable(box);
    onInput(box.value.trim());
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!warnIfUnreadable(box)) onEnter(box);
  };
  return box;
}

// Returns the entries, which it keeps up to date. Enter moves on, and at the end calls onDone.
function takeEntries(front, onChange, onDone) {
  const parts = all(front, ".part");
  const entries = parts.map(() => "");
  parts.forEach((part, index) => {
    const record = (entry) => {
      entries[index] = entry;
      onChange();
    };
    const moveOn = () => {
      const later = parts.filter((_, other) => other > index && !entries[other]);
      const next = later.map((each) => each.querySelector("input, button")).find(Boolean);
      if (next && entries.some(Boolean)) next.focus();
      else onDone();
    };
    const holder = part.querySelector(".entry");
    const control = holder ? addBox(holder, record, moveOn) : part.querySelector(".options");
    const prompt = part.querySelector(".prompt");
    prompt.id = `prompt-${index}`;
    if (control) control.setAttribute("aria-labelledby", prompt.id);
    pickOne(all(part, ".options button"), (picked) => record(picked < 0 ? "" : String(picked)));
  });
  return entries;
}

// Focus would raise a phone's keyboard over the question.
function focusFirstBox(front) {
  const first = front.querySelector("input, button");
  if (!first || !first.matches("input") || matchMedia("(pointer: coarse)").matches) return false;
  first.focus({ preventScroll: true });
  return true;
}

function markEntry(entry, result) {
  const { accept, shown, probability, percent, correct } = result.dataset;
  const terms = all(result, "dt").map((term) => term.dataset);
  const mistakes = terms.map((term) => term.entry);
  if (correct === undefined) {
    return markNumber(entry, {
      accept: accept.split(" "),
      shown,
      isProbability: probability !== undefined,
      inPercent: percent !== undefined,
      mistakes,
      unrounded: terms.map((term) => term.unrounded && term.unrounded.split(" ")),
    });
  }
  if (correct.split(" ").includes(entry)) return { verdict: "right" };
  return { verdict: "wrong", mistake: mistakes.indexOf(entry) };
}

const HEADINGS = { right: "{{card.right}}", wrong: "{{card.wrong}}", unread: "{{card.unread}}" };

function showVerdict(entry, result) {
  const { verdict, note, mistake } = markEntry(entry, result);
  const panel = element("div", `verdict ${verdict}`);
  const heading = element("p", "");
  heading.append(element("strong", "", HEADINGS[verdict]));
  if (result.dataset.accept) heading.append(" ", element("span", "typed", `{{card.you_typed, entry=entry}}`));
  panel.append(heading);
  if (note) panel.append(element("p", "note", note));
  if (mistake >= 0) {
    const diagnosis = element("div", "diagnosis");
    diagnosis.append(...all(result, "dd")[mistake].childNodes);
    panel.append(diagnosis);
  }
  if (mistake >= 0 || verdict === "right") all(result, ".mistakes").forEach((list) => list.remove());
  result.prepend(panel);
  return verdict;
}

// Moves each answer up under its prompt, and returns the verdicts: null where there is no entry.
function markEntries(front, back, entries) {
  const results = all(back, ".result");
  return all(front, ".part").map((part, index) => {
    const [result, entry] = [results[index], entries[index]];
    all(part, ".entry").concat(all(result, ".label")).forEach((each) => each.remove());
    all(part, ".options button").forEach((button, option) => {
      const isCorrect = result.dataset.correct.split(" ").includes(String(option));
      button.disabled = true;
      button.className = isCorrect ? "right" : String(option) === entry ? "wrong" : "";
    });
    part.append(result);
    return entry ? showVerdict(entry, result) : null;
  });
}
