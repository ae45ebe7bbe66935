# Plain text, unless a comment says otherwise. Braces are filled in.
# A pair is for a {count} of 1, and others.
number:
  decimal_mark: .
  thousands: ","
  percent: "{number}%"
value:
  "yes": "yes"
  "no": "no"
  about: about {number}
  hedges: about|roughly|approximately|nearly|around # An author's words that already say so.
  and: and
  or: or
  not: not
  if: if
  otherwise: otherwise
  since: since
  nothing: nothing
table:
  total: Total
  count: Count
  probability: Probability
  given: Given
  chance_of: Chance of {event}
  not: not {event}
figure: # What is lettered on one
  area: area
  total: total
  joint: joint
  likelihood: likelihood
  posterior: posterior
  mle: MLE
  map: MAP
alt: # What a screen reader says of a figure
  in_text: "[Figure: {alt}]"
  tree: Probability tree. {routes}
  square: "Unit square, with areas to scale. Columns, then parts: {routes}"
  then: "{first}, then {onward}"
  highlighted: highlighted
  network: Network of {nodes}, with arrows from {arrows}.
  empty_network: Network of {nodes}, with no arrows.
  arrow: "{parent} to {child}"
  shaded_nodes: "Shaded: {nodes}."
  marked_nodes: "Outlined in bold: {nodes}."
  bars: Bar chart of the distribution of {name}, at {values}.
  some_bars: Bar chart of the distribution of {name}, without the bars too small to see, at {values}.
  many_values: "{count} values from {first} to {last}"
  tallest: The greatest chance is {chance}, at {values}.
  highlighted_bars: "Highlighted: {values}."
  highlighted_chance: The highlighted chance is {chance}.
  density: Density curve of {name}
  bell: a bell centred on {mean}
  shaded: shaded {stretches}
  everywhere: everywhere
  below: below {high}
  above: above {low}
  between: from {low} to {high}
  shaded_area: The shaded area is {area}.
  likelihood: "The likelihood of {name}, with its maximum marked: {peaks}."
  posterior: >-
    The likelihood (dashed) and posterior (solid) of {name}, scaled to one height, with their
    maxima marked: {peaks}.
answer:
  "yes": "Yes"
  "no": "No"
  name: Answer
  exactly: exactly {exact}
  accept: accept {low} to {high}
  instruction_count: Answer as a whole number.
  instruction_whole: Answer to the nearest whole number; round only at the end.
  instruction_whole_percent: Answer as a percentage, to the nearest whole number; round only at the end.
  instruction_decimal:
    - Answer as a decimal, to {count} place; round only at the end.
    - Answer as a decimal, to {count} places; round only at the end.
  instruction_percent:
    - Answer as a percentage, to {count} decimal place; round only at the end.
    - Answer as a percentage, to {count} decimal places; round only at the end.
  table_too_coarse: "The normal table is too coarse for this: use a calculator."
  another_mistake: "Another mistake gives the same answer:"
  no_known_mistake: This matches no known mistake.
mark:
  unreadable: That cannot be read. Type a number such as 0.25, 25% or 1/4.
  ambiguous: "{typed} could mean {whole} or {decimal}. Type one of those."
  zero_divisor: That divides by zero.
  is_a_proportion: That looks like a proportion. Give it as a percentage.
  needless_sign: The % sign divides by 100. Did you mean to leave it out?
  missing_sign: If that is a percentage, it needs its % sign.
  impossible: A probability lies between 0 and {most}.
  too_few_places: Close, but give {places} decimal places.
  no_such_option: That does not name one of the options.
  by_a_person: A person has to mark this answer.
sheet:
  name: Name
  id: ID
  date: Date
  score: Score
  version: Version {label}
  question: Question {number}
  points: ["{count} point", "{count} points"]
  example: Worked example
  solution: Solution
  set_code: set {code}
  sheet_code: sheet {code}
  page: page {page}
  page_of: page {page} of {pages}
  blank_page: blank page
  table_follows: A table of the standard normal distribution follows the questions.
  table_title: The standard normal distribution
  table_note: >- # Markdown
    Each entry is $\Phi(z) = P(Z \le z)$. The row gives $z$ to one decimal place and the column
    gives the second. Below zero, use $\Phi(-z) = 1 - \Phi(z)$.
key:
  title: "{title}: answer key"
  badge: Answer key
  badge_of_sheet: Key to sheet {code}
  footer: "Key: {name}"
  all_answers: all answers
  some_answers: answers to sheets {first} to {last}
  sheets: ["{count} sheet", "{count} sheets"]
  questions: ["{count} question", "{count} questions"]
  seed: seed {seed}
  hide_seed: "Keep the seed from students: it rebuilds this key."
  sheet: Sheet
  student: Student
  version: Version
  parts_in_a_cell: "The parts of a question run down its cell: (a), then (b), and so on."
  example_is_solved: The worked example is solved on the sheet.
  wrong_answers: Wrong answers to expect
card:
  your_answer: Your answer
  write_answer: Write your answer on paper, then compare.
  write_formula: Write the formula on paper, then compare.
  right: ✓ Right
  wrong: ✗ Wrong
  unread: Not marked
  you_typed: You typed {entry}
  mistakes: Common mistakes
  normal_table: Normal table
deck: # HTML
  made: Probability problems made by Oddsmith.
  made_pooled: Probability problems made by Oddsmith, whose numbers change between reviews.
  use: Work on paper, then type or pick your answer to have it marked.
  rating: >-
    <b>Rating.</b> Again: wrong method, or you needed the solution. Hard: a struggle, or a slip of
    arithmetic. Good: right. Easy: right at once.
  reviews: >-
    <b>Reviews after 1, 3 and 7 days.</b> In Options, choose Add Preset from the menu beside Save.
    Set Learning steps to <b>10m 1d 3d 7d</b>, Graduating interval to <b>14</b> and Easy interval
    to <b>21</b>. Skip this if you use FSRS.
  importing: <b>Importing.</b> Choose File, then Import.
  again: Another deck with this title adds only the questions that you lack.
  again_pooled: "A newer deck with this title refreshes the numbers and keeps your history. "
page:
  language: en
  needs_script: This page needs JavaScript to show and mark its questions.
  questions: Questions
  place: Question {number} of {total}
  check: Check
  show: Show answer
  another: Another like this
  next: Next
  previous: Previous
  had_it: I had this
  lacked_it: I did not
  tally: Your answers so far
  skill: Skill
  right: Right
  wrong: Wrong
quiz:
  question_version: "{question}, version {number}"
  no_sign: Leave out the % sign.
  in_percent: Answer as a percentage.
  multiply:
    - Multiply your answer by {factor} and type the result, to {count} decimal place; round only at the end.
    - Multiply your answer by {factor} and type the result, to {count} decimal places; round only at the end.
  multiplied: Multiplied by {factor}, that is {typed}.
  one_of_these: Is your answer one of these?
