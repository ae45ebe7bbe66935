// The practice page: one question at a time, and a tally by skill.

const byId = (id) => document.getElementById(id);
const [root, front, back] = [".oddsmith", ".front", ".back"].map((s) => document.querySelector(s));
const cards = all(byId("cards"), "section").map((section) => ({
  skill: section.dataset.skill,
  needsTable: "needsTable" in section.dataset,
  fronts: all(section, ".fronts > template"),
  backs: all(section, ".backs > template"),
  showings: 0,
}));
// By skill: its title, and the verdicts on the first attempt at each of its variants.
const skills = new Map();
let position, variant, entries;

const wrapped = (index) => (index + cards.length) % cards.length;

// The card with this skill's next numbers: this one if it has a pool. -1 if there is none.
function anotherLikeThis() {
  const { skill, fronts } = cards[position];
  if (fronts.length > 1) return position;
  const alike = cards.flatMap((card, at) => (card.skill === skill && at !== position ? [at] : []));
  return alike.find((at) => at > position) ?? alike[0] ?? -1;
}

function ask(index) {
  position = wrapped(index);
  const card = cards[position];
  variant = card.showings++ % card.fronts.length;
  showSide(front, card.fronts[variant]);
  back.textContent = "";
  root.dataset.side = "front";
  const labelButton = () => {
    byId("check").textContent = entries.some(Boolean) ? "{{page.check}}" : "{{page.show}}";
  };
  entries = takeEntries(front, labelButton, check);
  labelButton();
  byId("place").textContent = `{{page.place, number=position + 1, total=cards.length}}`;
  byId("reference").hidden = !card.needsTable;
  byId("another").hidden = anotherLikeThis() < 0;
  scrollTo(0, 0);
  if (!focusFirstBox(front)) byId("place").focus({ preventScroll: true });
}

function check() {
  const [unreadable] = all(front, "input").filter(warnIfUnreadable);
  if (unreadable) return unreadable.focus();
  const card = cards[position];
  showSide(back, card.backs[variant]);
  root.dataset.side = "back";
  const verdicts = markEntries(front, back, entries);

  const title = back.querySelector("h2").textContent;
  if (!skills.has(card.skill)) skills.set(card.skill, { title, position, attempts: new Map() });
  const { attempts } = skills.get(card.skill);
  if (!attempts.has(card.fronts[variant])) attempts.set(card.fronts[variant], verdicts);
  all(front, ".result").forEach((result, index) => {
    if ("selfMarked" in result.dataset) offerSelfMarking(result, verdicts, index);
  });
  showTally();
  Object.assign(front.querySelector(".result"), { tabIndex: -1 }).focus();
}

function offerSelfMarking(result, verdicts, index) {
  const choices = element("div", "options self-marking");
  const buttons = ["{{page.had_it}}", "{{page.lacked_it}}"].map((text) => element("button", "", text));
  choices.append(...buttons);
  result.querySelector(".answer").after(choices);
  pickOne(buttons, (picked) => {
    verdicts[index] = ["right", "wrong"][picked];
    showTally();
  });
}

function showTally() {
  const rows = Array.from(skills.values(), ({ title, position: first, attempts }) => {
    const verdicts = Array.from(attempts.values()).flat();
    const [right, wrong] = ["right", "wrong"].map((v) => verdicts.filter((w) => w === v).length);
    const link = Object.assign(element("button", "", title), { onclick: () => ask(first) });
    const [row, heading] = [element("tr", ""), element("th", "")];
    heading.scope = "row";
    heading.append(link);
    row.append(heading, element("td", "", right), element("td", "", wrong));
    return row;
  });
  byId("tally").hidden = false;
  byId("tally").querySelector("tbody").replaceChildren(...rows);
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => document.body.classList.toggle("nightMode", darkness.matches);
darkness.onchange();

byId("check").onclick = check;
byId("another").onclick = () => ask(anotherLikeThis());
byId("next").onclick = () => ask(position + 1);
byId("previous").onclick = () => ask(position - 1);
byId("next").hidden = byId("previous").hidden = cards.length === 1;
root.hidden = false;
ask(0);
