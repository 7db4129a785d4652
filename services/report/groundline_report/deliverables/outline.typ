#let outline = json(bytes(sys.inputs.outline))
#let (ink, grey, rule) = (rgb("#1d2428"), rgb("#55636a"), rgb("#d8dee1"))
#let levels = (verified: rgb("#07523a"), estimated: rgb("#0b4a75"), provisional: rgb("#8a4700"))

#set document(title: outline.title, date: none)
#set text(size: 10pt, fill: ink, number-width: "tabular")
#set par(spacing: 0.9em)
#set page(paper: "us-letter", margin: (x: 0.85in, y: 0.8in), footer: context {
  set text(8pt, fill: grey)
  [Groundline · screening only#if outline.invented [ · invented data] · #outline.sha256.slice(0, 16)]
  h(1fr)
  counter(page).display("1 of 1", both: true)
})
#show heading.where(level: 1): it => block(
  width: 100%, above: 1.3em, below: 0.7em, stroke: (bottom: 0.8pt + ink), inset: (bottom: 4pt), text(13pt, it.body),
)
// A hyphen before a dollar sign is a minus, and a line must not break after it.
#show "-$": "−\u{2060}$"
#show "§ ": "§\u{a0}"
#show heading: set block(sticky: true)
#show heading.where(level: 2): set text(10.5pt)

#let banner(words) = block(width: 100%, fill: rgb("#fff4e2"), stroke: (left: 3pt + rgb("#b35c00")), inset: 6pt, spacing: 6pt, text(9pt, words))

#let words(block-data) = {
  let (style, body) = (block-data.style, block-data.text)
  if style == "heading" { heading(level: 1, body) }
  else if style == "subheading" { heading(level: 2, body) }
  else if style == "banner" { banner(body) }
  else if style == "lead" { par(text(13pt, weight: "semibold", body)) }
  else if style == "small" { par(text(8.5pt, fill: grey, body)) }
  else { block(sticky: true, body) }
}

#let cards(data) = grid(columns: (1fr,) * 4, stroke: 0.5pt + rule, inset: 7pt, ..data.cards.map(((label, figure, level)) => stack(
  spacing: 5pt, text(8pt, fill: grey, label), text(14pt, weight: "bold", figure), text(8pt, fill: levels.at(level), level),
)))

#let tabulate(data) = {
  set text(8.5pt)
  let is-figure(column) = data.rows.any(row => type(row.at(column)) == dictionary)
  let last = data.rows.len() - 1
  let cells = data.rows.enumerate().map(((index, row)) => row.map(cell => {
    let body = if type(cell) == dictionary { cell.text } else { cell }
    if data.total and index == last { strong(body) } else { [#body] }
  }))
  set table.cell(breakable: false)
  table(
    columns: data.widths.map(share => if share == 0 { auto } else { share * 1fr }),
    align: range(data.widths.len()).map(column => if is-figure(column) { right } else { left }),
    stroke: (_, _) => (bottom: 0.4pt + rule),
    inset: (x: 4pt, y: 3.5pt),
    ..if data.headings.len() > 0 { (table.header(..data.headings.map(strong)),) },
    ..cells.flatten(),
  )
}

#let drawing(data) = block(breakable: false, width: 100%, align(center, {
  image(bytes(data.svg.replace("sans-serif", "Libertinus Serif")), format: "svg", width: data.width * 100%, alt: data.caption)
  text(8.5pt, fill: grey, data.caption)
}))

#let typeset(blocks) = for data in blocks {
  if data.type == "Words" { words(data) }
  else if data.type == "Items" { set text(9.5pt); if data.numbered { enum(..data.items) } else { list(..data.items) } }
  else if data.type == "Cards" { cards(data) }
  else if data.type == "Table" { tabulate(data) }
  else if data.type == "Drawing" { drawing(data) }
  else if data.type == "NewPage" { pagebreak(weak: true) }
  else { block(breakable: false, grid(columns: (1fr,) * data.columns.len(), gutter: 18pt, ..data.columns.map(typeset))) }
}

#text(9pt, fill: grey, tracking: 1pt, upper("Groundline · " + outline.kicker))
#block(above: 9pt, below: 9pt, text(20pt, weight: "bold", outline.title))
#if outline.invented { banner("This report uses invented data, for demonstration.") }
#typeset(outline.blocks)
