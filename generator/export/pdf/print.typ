// The look of the worksheet and the key. Everything is black on white, to survive a photocopier.
// Every word comes as an argument. layout.py can set a new element from these pieces alone.
// typst_text.py counts on a column at least 40 em wide, and a page at least 54 em tall.

#let hair = 0.4pt + black
#let rule = 0.8pt + black
#let gutter = 9mm
#let tallest = 54em
#let label-text = text.with(size: 0.78em, weight: "bold", tracking: 0.06em)
#let mono-text = text.with(font: "DejaVu Sans Mono", size: 0.8em)

#let setup(title, paper, size, body) = {
  // PDF/A demands a date. A fixed one keeps the bytes the same from run to run.
  set document(title: title, date: datetime(year: 1970, month: 1, day: 1))
  set page(paper: paper, margin: (x: 18mm, top: 18mm, bottom: 22mm), footer-descent: 35%)
  set text(font: "Libertinus Serif", size: size, lang: "en", region: "gb")
  set par(leading: 0.6em, spacing: 0.85em, linebreaks: "simple")
  set list(indent: 0.4em, spacing: 0.85em)
  set enum(indent: 0.4em, spacing: 0.85em)
  set table(stroke: none)
  show heading: set text(size: size)
  body
}

// Fitting

#let boxed(body) = box(stroke: hair, inset: (x: 0.3em), outset: (y: 0.35em), $display(body)$)
#let phantom = hide

#let shrink(width, body) = context {
  let size = measure(body)
  let over = calc.max(size.width / width.to-absolute(), size.height / tallest.to-absolute())
  if over <= 1 { return body }
  scale(100% / over, reflow: true, box(width: size.width + 0.1pt, body))
}

// An equation that may be too wide: whole where it fits, else in lines, and scaled as a last resort.
#let fit(whole, ..pieces) = layout(room => {
  let size = measure(whole)
  if size.width <= room.width and size.height <= tallest.to-absolute() { return whole }
  for piece in pieces.pos() { block(width: 100%, align(center, shrink(room.width, piece))) }
})

// A block that stays on one page, unless it is taller than one. With `none` it breaks freely.
#let keep(surely-fits, above: auto, below: auto, ..style, body) = {
  let whole = block.with(width: 100%, above: above, below: below, ..style)
  if surely-fits != false { return whole(breakable: surely-fits == none, body) }
  block(above: above, below: below, layout(room => {
    let height = measure(whole(body), width: room.width).height
    whole(breakable: height > page.height - 41mm, body)
  }))
}

// Inside a question

#let drawing(svg, alt, width, height) = align(
  center,
  image(bytes(svg), format: "svg", alt: alt, width: width, height: height),
)

// Where every row is one plain line, a fixed height saves measuring each cell.
#let data(surely-fits, plain-rows, columns, alignments, ..cells) = {
  let cells = cells.pos()
  keep(surely-fits, above: 0.95em, below: 0.95em, align(center, table(
    columns: columns,
    column-gutter: 0.9em,
    align: alignments.map(side => side + horizon),
    ..if plain-rows { (rows: 1.5em, inset: 0pt) } else { (inset: (x: 0pt, y: 0.45em)) },
    table.hline(stroke: rule),
    table.header(..cells.slice(0, columns.len()), table.hline(stroke: hair)),
    ..cells.slice(columns.len()),
    table.hline(stroke: rule),
  )))
}

#let part(name, body) = block(
  width: 100%,
  inset: (left: 1.7em),
  h(-1.7em) + box(width: 1.7em, name) + body,
)

#let aside = text.with(style: "italic", size: 0.92em)

// Around a question

#let section(title) = block(
  above: 1.7em,
  below: 0.8em,
  sticky: true,
  heading(level: 2, text(size: 1.25em, title)),
)

#let question(surely-fits, number, points, body) = keep(
  surely-fits,
  above: 1.6em,
  inset: (left: gutter, top: 0.95em),
  {
    place(dx: -gutter, dy: -0.95em, rect(width: 100% + gutter, height: 0.4pt, fill: black))
    place(dx: -gutter, dy: -0.95em, block(
      width: 6.6mm, height: 1.95em, fill: black,
      align(center + horizon, text(
        fill: white, weight: "bold", size: if number.len() < 3 { 1.1em } else { 2.6em / number.len() },
        number,
      )),
    ))
    if points != "" {
      place(right, dy: -1.25em, block(fill: white, inset: (left: 0.5em), outset: (y: 1pt, right: 1pt), text(size: 0.82em, points)))
    }
    body
  },
)

#let example(surely-fits, name, title, body) = keep(
  surely-fits,
  above: 1.1em,
  stroke: rule,
  radius: 3pt,
  inset: 1em,
  {
    block(sticky: true, label-text(name) + h(1em) + emph(title))
    body
  },
)

// The worksheet

#let blank(width) = box(width: width, height: 0pt, outset: (bottom: 2pt), stroke: (bottom: 0.6pt))
#let tick = box(width: 0.85em, height: 0.85em, baseline: 0.1em, stroke: 0.7pt, radius: 1pt) + h(0.45em)
#let reply(space, body) = block(
  width: 100%, above: 0pt, breakable: false, inset: (top: space + 1.5em), align(right, body),
)
#let answer-line(space, name, width) = reply(space, label-text(name) + h(0.6em) + blank(width))
#let yes-or-no(space, yes, no) = reply(space, tick + yes + h(2em) + tick + no + h(1em))

#let options(space, columns, ..choices) = {
  grid(
    columns: (3em, 1fr) * columns,
    row-gutter: 0.75em,
    ..choices.pos().map(((letter, body)) => (tick + strong(letter), body)).flatten(),
  )
  block(above: 0pt, height: space)
}

#let field((name, value), style: it => it) = grid(
  columns: (auto, 1fr),
  column-gutter: 0.6em,
  align: bottom,
  label-text(name),
  block(width: 100%, outset: (bottom: 3pt), stroke: (bottom: 0.6pt), style(value)),
)

#let masthead(title, badge) = block(
  below: 1.2em,
  width: 100%,
  stroke: (bottom: 1.8pt),
  inset: (bottom: 0.8em),
  grid(
    columns: (1fr, auto),
    column-gutter: 1.5em,
    align: bottom,
    heading(text(size: if title.len() > 60 { 14pt } else { 20pt }, title)),
    if badge != "" { text(size: 12pt, weight: "bold", badge) },
  ),
)

#let name-line(name, id, date, score) = {
  let fields = ((1fr, field(name, style: text.with(size: 1.2em, weight: "bold"))),)
  if id != none { fields.push((if id.last().len() > 10 { 0.7fr } else { 30mm }, field(id))) }
  fields.push((38mm, field(date, style: _ => none)))
  if score != none { fields.push((31mm, field(score, style: total => align(right, "/ " + total)))) }
  block(above: 1.9em, below: 1.7em, grid(
    columns: fields.map(array.first), column-gutter: 1.3em, align: bottom, ..fields.map(array.last),
  ))
}

// Rows are justified lines of equal-width digits: 396 cells take longer than the rest of a sheet.
#let normal-table(title, note, header, ..rows) = block(breakable: false, above: 2em, {
  let bold = text.with(weight: "bold")
  let band = block.with(width: 100%, spacing: 0pt, inset: (x: 0.8em, y: 0.6em))
  let line(z, entries) = z + " " + entries + linebreak(justify: true)
  let centred(width, name) = box(width: width, align(center, bold(name)))
  section(title)
  block(below: 1em, note)
  set text(size: 9.5pt, kerning: false, number-width: "tabular")
  set par(leading: 0.7em)
  band(stroke: (y: rule), line(
    centred(1.3em, emph(header.first())),
    header.slice(1).map(name => centred(2.55em, name)).join(" "),
  ))
  for five in rows.pos().chunks(5) {
    band(stroke: (bottom: hair), five.map(((z, entries)) => line(bold(z), entries)).join())
  }
})

// The key

#let facts = block.with(above: 0pt, below: 1.2em)

#let answer-table(surely-fits, columns, named, ..cells) = {
  let cells = cells.pos()
  set text(size: 9pt)
  set table.cell(breakable: false)
  keep(surely-fits, below: 1em, table(
    columns: columns,
    inset: (x: 0.4em, y: 0.45em),
    align: (x, _) => if named and x == 0 { left } else { center },
    stroke: hair,
    table.hline(stroke: rule),
    table.header(..cells.slice(0, columns.len()).map(strong), table.hline(stroke: rule)),
    ..cells.slice(columns.len()),
  ))
}

#let restated(title, body) = {
  block(sticky: true, below: 0.7em, strong(title))
  set text(size: 0.92em)
  body
}

#let answers(..rows) = block(
  width: 100%,
  stroke: (left: 2.5pt),
  fill: luma(94%),
  inset: (x: 0.8em, y: 0.6em),
  rows
    .pos()
    .map(((name, value, note)) => {
      label-text(name) + h(0.8em) + text(size: 1.15em, weight: "bold", value) + h(1.5em) + note
    })
    .join(parbreak()),
)

#let wrong-answers(title, body) = {
  set text(size: 0.92em)
  set par(spacing: 0.7em, hanging-indent: 1.5em)
  block(above: 1.2em, below: 0.7em, sticky: true, label-text(title))
  body
}

// A run of pages, numbered on its own. With `own-leaves`, a blank page makes their count even.
#let pages(index, own-leaves, name, codes, page-of, blank-page, body) = {
  let (first, last) = ("first", "last").map(end => label(end + str(index)))
  set page(footer: {
    set text(size: 8.5pt)
    place(strong(name))
    align(right, context {
      let (start, end) = (first, last).map(mark => query(mark).map(it => it.location().page()).at(0, default: 1))
      let number = here().page()
      codes + h(1.6em)
      strong(if number > end { blank-page } else {
        page-of.replace("{page}", str(number - start + 1)).replace("{pages}", str(end - start + 1))
      })
    })
  })
  [#metadata(none)#first]
  body
  [#metadata(none)#last]
  pagebreak(weak: true, to: if own-leaves { "odd" })
}
