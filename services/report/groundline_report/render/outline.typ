#let outline = json(bytes(sys.inputs.outline))
#let (ink, grey, rule, wash) = (rgb("#1d2428"), rgb("#55636a"), rgb("#d8dee1"), rgb("#f3f6f7"))
#let (green, blue, amber) = (rgb("#07523a"), rgb("#0b4a75"), rgb("#8a4700"))
#let colours = (verified: green, estimated: blue, provisional: amber, required: amber, "likely required": blue)

#set document(title: outline.title, author: "Groundline", date: none)
#set text(size: 10pt, fill: ink, number-width: "tabular")
#set par(spacing: 0.9em, leading: 0.55em)
#set page(
  paper: "us-letter",
  flipped: outline.landscape,
  margin: if outline.landscape { (x: 0.5in, top: 0.5in, bottom: 0.8in) } else { (x: 0.85in, top: 0.8in, bottom: 1in) },
  header: context if here().page() > 1 {
    let letters = outline.title.clusters()
    text(8pt, fill: grey)[#letters.slice(0, calc.min(letters.len(), 90)).join()#h(1fr)#outline.kicker]
  },
  footer-descent: 12pt,
  footer: context {
    set text(8pt, fill: grey)
    if here().page() == 1 { block(below: 9pt, outline.notice) } else { v(22pt) }
    [Groundline · screening only#if outline.invented [ · invented data] · report #outline.sha256.slice(0, 16)]
    h(1fr)
    counter(page).display("1 of 1", both: true)
  },
)
#show heading.where(level: 1): it => block(
  width: 100%, above: 18pt, below: 8pt, sticky: true, stroke: (bottom: 0.8pt + blue), inset: (bottom: 4pt),
  text(13pt, fill: blue, if it.numbering != none { counter(heading).display() + h(8pt) } + it.body),
)
#show heading.where(level: 2): it => block(above: 13pt, below: 5pt, sticky: true, text(10pt, it.body))
// A hyphen before a figure is a minus, and a line must not break after it.
#show "-$": "−\u{2060}$"
#show "§ ": "§\u{a0}"
#show regex("\$[\d.,]+/sq ft(/month)?"): box
#show raw: set text(7pt)

#let signed(figure) = figure.replace(regex("^-"), "−")
#let level(name) = text(fill: colours.at(name, default: grey), name)

#let words(data) = {
  let (style, body) = (data.style, data.text)
  if style == "heading" { heading(level: 1, numbering: "1", body) }
  else if style == "title" { heading(level: 1, body) }
  else if style == "subheading" { heading(level: 2, body) }
  else if style == "lead" { block(above: 13pt, below: 11pt, text(13pt, weight: "semibold", body)) }
  else if style == "small" { par(text(8.5pt, fill: grey, body)) }
  else { block(sticky: true, body) }
}

#let cards(data) = grid(columns: (1fr,) * 4, stroke: 0.5pt + rule, fill: wash, inset: 7pt, ..data.cards.map(
  ((_, label, figure, confidence, remark)) => stack(
    spacing: 5pt,
    text(8pt, fill: grey, label),
    text(14pt, weight: "bold", signed(figure)),
    text(8pt, level(confidence) + if remark != "" { text(fill: grey, " · " + remark) }),
  ),
))

#let levels(data) = {
  set text(9pt)
  [*Confidence is #level(data.overall):* #data.meaning ]
  let by-level = ("verified", "estimated", "provisional").map(name => (
    name, data.topics.keys().filter(topic => data.topics.at(topic) == name),
  )).filter(((_, topics)) => topics.len() > 0)
  text(9pt, [By topic, ] + by-level.map(((name, topics)) => [#level(name): #topics.join(", ")]).join("; ") + ".")
}

#let phrase(data) = {
  let body = if data.style == "strong" { strong(data.text) }
    else if data.style == "code" { raw(data.text) }
    else if data.style == "level" { level(data.text) }
    else { data.text }
  body = [#body#if data.mark != "" { super(typographic: false, size: 0.75em, text(fill: grey, "\u{202f}" + data.mark)) }]
  if data.detail != "" { body += linebreak() + text(0.88em, fill: grey, data.detail) }
  if data.url == none { body } else { link(data.url, body) }
}

#let tabulate(data) = {
  let dense = outline.landscape or data.widths.len() > 10
  set text(if dense { 7.5pt } else { 8.5pt })
  set par(leading: if dense { 0.35em } else { 0.5em })
  let is-figure(entry) = type(entry) == dictionary and entry.type == "Cell"
  let cells = data.rows.enumerate().map(((index, row)) => row.map(entry => {
    let body = if type(entry) == str { [#entry] }
      else if is-figure(entry) { [#signed(entry.text)] }
      else { phrase(entry) }
    if index in data.totals { strong(body) }
    else if is-figure(entry) and entry.marked { table.cell(fill: rgb("#d5efe4"), body) }
    else { body }
  }))
  let headed = data.headings.len() > 0
  let columns = range(data.widths.len())
  // A narrow, empty column parts two lists that stand side by side.
  let gaps = columns.filter(column => 0 < data.widths.at(column) and data.widths.at(column) < 0.1)
  set table.cell(breakable: false)
  // A short table of figures is read as a whole.
  block(breakable: data.rows.len() > 10 or not data.rows.all(row => is-figure(row.last())), table(
    columns: data.widths.map(share => if share == 0 { auto } else { share * 1fr }),
    align: columns.map(column => if data.rows.any(row => is-figure(row.at(column))) { right } else { left }),
    stroke: (x, _) => if x not in gaps { (bottom: 0.4pt + rule) },
    fill: (_, y) => if headed and y == 0 { wash },
    inset: (x, _) => (x: if x in gaps { 0pt } else if headed and columns.len() < 11 { 5pt } else { 3pt }, y: if outline.landscape { 2.3pt } else { 3.6pt }),
    ..if headed { (table.header(..data.headings.map(strong)),) },
    ..cells.flatten(),
  ))
}

#let bars(data) = {
  set text(8.5pt)
  let longest = calc.max(1, ..data.bars.map(bar => bar.at(1)))
  grid(columns: (auto, 1fr), inset: (x: 3pt, y: 2.5pt), align: horizon, ..data.bars.map(((label, size, figure, marked)) => (
    if marked { strong(label + " (binds)") } else { label },
    box(rect(width: 78% * size / longest, height: 8pt, fill: rgb(if marked { "#e69f00" } else { "#0072b2" })), baseline: 1pt) + " " + figure.text,
  )).flatten())
}

#let notes(data) = {
  set text(8pt, fill: grey)
  let entries = data.notes.pairs().map(((mark, basis)) => (mark + ".", basis))
  let halves = entries.chunks(calc.ceil(entries.len() / 2))
  block(above: 12pt, grid(columns: (1fr, 1fr), gutter: 18pt, ..halves.map(
    half => grid(columns: (12pt, 1fr), gutter: 4pt, align: (right, left), ..half.flatten()),
  )))
}

#let drawing(data) = {
  let svg = data.svg.replace("sans-serif", "Libertinus Serif")
  let legend = data.legend.map(((colour, label)) => box[#box(rect(width: 6pt, height: 6pt, fill: rgb(colour), stroke: 0.3pt + grey)) #label])
  let caption = align(center, text(8.5pt, fill: grey, (legend.join(h(8pt)), data.caption).filter(line => line not in (none, "")).join(linebreak())))
  block(breakable: false, width: 100%, layout(room => {
    let picture(..size) = box(fill: if data.shaded { wash }, image(bytes(svg), format: "svg", alt: data.caption, ..size))
    let most = data.height * 1pt
    let tall = measure(picture(width: room.width)).height > most
    stack(spacing: 5pt, align(center, if tall { picture(height: most) } else { picture(width: 100%) }), caption)
  }))
}

#let typeset(blocks) = for data in blocks {
  if data.type == "Words" { words(data) }
  else if data.type == "Items" { text(9pt, list(spacing: 0.65em, ..data.items)) }
  else if data.type == "Risks" { text(9pt, enum(spacing: 0.7em, ..data.risks.map(((subject, rest)) => [*#subject.* #rest]))) }
  else if data.type == "Cards" { cards(data) }
  else if data.type == "Levels" { levels(data) }
  else if data.type == "Table" { tabulate(data) }
  else if data.type == "Bars" { bars(data) }
  else if data.type == "Notes" { notes(data) }
  else if data.type == "Drawing" { drawing(data) }
  else if data.type == "PageBreak" { pagebreak(weak: true) }
  else if data.type == "Beside" {
    let shares = data.shares.map(share => share * 1fr)
    block(breakable: false, above: 11pt, below: 9pt, grid(columns: shares, gutter: 16pt, ..data.columns.map(typeset)))
  }
}

#text(9pt, fill: blue, tracking: 1pt, upper("Groundline · " + outline.kicker))
#block(above: 10pt, below: 9pt, text(if outline.landscape or outline.title.clusters().len() > 44 { 16pt } else { 21pt }, weight: "bold", outline.title))
#block(below: 10pt, text(fill: grey, outline.subtitle))
#if outline.warnings.len() > 0 {
  block(width: 100%, fill: rgb("#fff4e2"), stroke: (left: 3pt + rgb("#b35c00")), inset: 6pt, text(9pt, outline.warnings.join(linebreak())))
}
#typeset(outline.blocks)
