// Choosing the variant that a card shows, and carrying it and the entries from front to back.

const root = all(document, ".oddsmith").pop();
const [front, back] = [root.querySelector(".front"), root.querySelector(".back")];
const [fronts, backs] = [all(root, ".fronts > template"), all(root, ".backs > template")];
const count = fronts.length + 1;
const storageKey = `oddsmith:${root.dataset.key}`;
const HOUR = 3600 * 1000;

// Some clients load a new page for each side, and some forbid storage, so we keep both copies.
const memory = window.oddsmithCards || (window.oddsmithCards = {});

function save(state) {
  state.time = Date.now();
  memory[storageKey] = state;
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(state));
  } catch (forbidden) {
    // The day alone then decides the variant, on both sides.
  }
}

function load() {
  try {
    return memory[storageKey] || JSON.parse(sessionStorage.getItem(storageKey));
  } catch (forbidden) {
    return null;
  }
}

// Like Anki's, the day turns at 04:00 local time.
function firstShowing() {
  const now = new Date();
  const date = now.getDate() - (now.getHours() < 4 ? 1 : 0);
  const day = Date.UTC(now.getFullYear(), now.getMonth(), date) / (24 * HOUR);
  return { day, turn: 0, entries: [] };
}

function inThisSitting(state) {
  return state.day === firstShowing().day || Date.now() - state.time < HOUR;
}

function nextShowing() {
  const last = load();
  return last && inThisSitting(last) ? { day: last.day, turn: last.turn + 1 } : firstShowing();
}

// Storage can drop the front's write, and then still holds a review from an earlier sitting.
function currentShowing() {
  const last = load();
  return last && (!last.turned || inThisSitting(last)) ? last : firstShowing();
}

// Each day moves on by one. A repeat within a day takes a long stride, clear of the days nearby;
// as the stride shares no factor with the count, it too visits every variant.
function showVariant({ day, turn }) {
  const commonFactor = (a, b) => (b ? commonFactor(b, a % b) : a);
  let stride = Math.ceil(count * 0.38);
  while (commonFactor(stride, count) > 1) stride += 1;
  const start = parseInt(root.dataset.key.slice(0, 8), 16) || 0;
  const index = (start + day + turn * stride) % count;
  if (index > 0) showSide(front, fronts[index - 1]);
  if (index > 0 && back) showSide(back, backs[index - 1]);
}

function turnCard() {
  if (window.ankidroid) location.href = "ankidroid://show-answer";
  else if (window.showAnswer) window.showAnswer();
  else if (window.pycmd) window.pycmd("ans");
}

if (back) {
  const state = currentShowing();
  save({ ...state, turned: true });
  showVariant(state);
  markEntries(front, back, state.entries);
  // Anki scrolls to this id.
  back.removeAttribute("id");
  front.querySelector(".part").id = "answer";
} else {
  const state = nextShowing();
  showVariant(state);
  state.entries = takeEntries(front, () => save(state), turnCard);
  save(state);
  focusFirstBox(front);
  // The box has the focus, so Anki does not see the space bar that turns an ordinary card.
  front.addEventListener("keydown", (event) => {
    if (event.key !== " " || !event.target.matches("input") || event.target.value) return;
    event.preventDefault();
    turnCard();
  });
}
