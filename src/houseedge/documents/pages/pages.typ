// The pages of the PDF. This follows charts.typ, which reads the data and names the colours.
#set document(title: data.title, description: data.maker, author: if data.author == "" { () } else { data.author })
#set par(leading: 0.6em, spacing: 0.95em)
#set page(paper: "a4", margin: (x: 2.2cm, top: 2.2cm, bottom: 2.4cm), footer: context {
  set text(size: 8.5pt, fill: grey)
  data.footer
  h(1fr)
  [Page #counter(page).display() of #counter(page).final().first()]
})
// A word with no spaces may break between boxes rather than leave the page. A zero-width space
// would do that too, but it would be copied with the text.
#let breakable(words, length) = {
  show regex("[^\\s\\p{Han}]{" + str(length) + ",}"): long => {
    long.text.matches(regex("[^,;]{1,12}[,;]?|[,;]")).map(part => box(part.text)).join()
  }
  words
}
#show regex("[♥♦]"): set text(fill: rgb("#b3402f"))
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 12.5pt, fill: accent)
#show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)

#for file in data.files {
  pdf.attach(
    file.name, bytes(file.bytes),
    mime-type: "application/octet-stream", relationship: "source", description: file.name,
  )
}

#let headlines(figures) = block(fill: pale, inset: (x: 12pt, y: 11pt), above: 1.2em, below: 1.4em, grid(
  columns: figures.map(_ => 1fr),
  row-gutter: 7pt,
  column-gutter: 6pt,
  ..figures.map(((label, _)) => text(size: 9pt, fill: grey, label)),
  ..figures.map(((_, figure)) => text(size: if figure.len() > 13 { 8pt } else { 16pt }, weight: "bold", figure)),
))

#let tabulate(piece) = layout(area => {
  let all = (piece.header, ..piece.rows, piece.total).filter(row => row.len() > 0)
  let lengths = all.flatten().map(cell => cell.len())
  let columns = piece.wraps.enumerate().map(((n, wraps)) => {
    let longest = all.map(row => row.at(n)).dedup().sorted(key: cell => -cell.len())
    let sample = longest.slice(0, calc.min(12, longest.len())).join("\n")
    (wraps: wraps, width: measure(text(size: 9.5pt, weight: "bold", sample)).width + 11pt)
  })
  let spare = area.width - columns.map(column => column.width).sum()
  // Figures never wrap: where they would crowd out the words, the whole table is set smaller.
  let needs = columns.map(((wraps, width)) => if wraps { calc.min(width, 85pt) } else { width })
  let scale = calc.min(1, area.width / needs.sum())
  let size((wraps, width)) = {
    if spare >= 0pt { width + spare / columns.len() }
    else if wraps { calc.clamp(width / 1pt, 45, 300) * 1fr }
    else { auto }
  }
  let rows = piece.rows.map(row => {
    row.zip(piece.wraps).map(((cell, wraps)) => if wraps { breakable(cell, 28) } else { cell })
  })
  set text(size: 9.5pt * scale, number-width: "tabular")
  set table.cell(breakable: lengths.any(length => length > 600))
  block(breakable: rows.len() > 18 or lengths.sum() > 1400, table(
    columns: columns.map(size),
    align: piece.left.map(is-left => if is-left { left } else { right }),
    inset: (x: 5pt * scale, y: 4.5pt),
    stroke: (_, y) => (top: if y == 0 { 0.8pt + ink } else { 0.4pt + rule }),
    ..if piece.header.len() > 0 {
      (table.header(..piece.header.map(strong), table.hline(stroke: 0.5pt + ink)),)
    },
    fill: (_, y) => if y - calc.min(1, piece.header.len()) in piece.marked { pale },
    ..rows.flatten(),
    ..if piece.total.len() > 0 { (table.hline(stroke: 0.5pt + ink), ..piece.total.map(strong)) },
    table.hline(stroke: 0.8pt + ink),
  ))
})

#let signatures(people) = block(breakable: false, above: 1.2em, grid(
  columns: (auto, 3fr, 3fr, 1.6fr), column-gutter: 12pt, row-gutter: 3pt,
  ..people.map(((role, name)) => (
    ..(role, breakable(name, 28), [], []).enumerate().map(((n, words)) => grid.cell(
      align: bottom, inset: (top: 20pt, bottom: 3pt), stroke: if n > 0 { (bottom: 0.5pt + ink) }, words,
    )),
    ..([], [Name], [Signature], [Date]).map(label => text(size: 8.5pt, fill: grey, label)),
  )).flatten(),
))

#let card(piece) = align(center, block(
  width: 10.2cm, inset: 14pt, radius: 6pt, stroke: 0.8pt + ink, breakable: piece.pays.rows.len() > 18,
  align(left, {
    align(center, text(size: 14pt, weight: "bold", fill: accent, breakable(piece.title, 28)))
    for words in piece.above { par(text(size: 9.5pt, breakable(words, 40))) }
    tabulate(piece.pays)
    for words in piece.below { par(text(size: 8.5pt, breakable(words, 40))) }
  }),
))

#text(size: 9.5pt, fill: accent, tracking: 0.08em, weight: "bold", upper(data.kind))
#if data.credits.len() > 0 {
  block(above: 0.9em, grid(
    columns: (auto, 1fr), column-gutter: 12pt, row-gutter: 6pt,
    ..data.credits.map(((label, words)) => (text(fill: grey, label), breakable(words, 50))).flatten(),
  ))
} else { v(-0.5em) }

#for (n, piece) in data.pieces.enumerate() {
  if piece.kind == "chapter" {
    if n > 0 { pagebreak(weak: true) }
    heading(level: 1, breakable(piece.title, 36))
    if piece.subtitle != "" { block(above: 0.8em, sticky: true, text(fill: grey, breakable(piece.subtitle, 60))) }
  } else if piece.kind == "heading" {
    heading(level: 2, breakable(piece.title, 60))
    if piece.answer != "" { block(sticky: true, strong(piece.answer)) }
  } else if piece.kind == "paragraph" {
    let next = data.pieces.at(n + 1, default: (kind: ""))
    let introduces = data.pieces.at(n - 1).kind != "table" and piece.text.len() < 400
    block(sticky: introduces and next.kind in ("table", "listing"), par(breakable(piece.text, 60)))
  } else if piece.kind == "headlines" {
    headlines(piece.figures)
  } else if piece.kind == "table" {
    tabulate(piece)
  } else if piece.kind == "listing" {
    show raw: set text(font: mono, size: 8pt)
    show regex("\S{80,}"): long => long.text.clusters().map(box).join()
    block(fill: pale, inset: 9pt, width: 100%, raw(piece.text, block: true))
  } else if piece.kind == "contents" {
    pagebreak(weak: true)
    heading(level: 2, outlined: false)[Contents]
    // Typst's own entries put a hidden word joiner before each page number.
    show outline.entry: entry => block(above: 0.62em, below: 0pt, link(entry.element.location(), {
      set text(weight: if entry.level < piece.depth { "bold" } else { "regular" })
      h((entry.level - 1) * 1em) + entry.body()
      box(width: 1fr, inset: (x: 4pt), line(length: 100%, stroke: (paint: muted, dash: "dotted")))
      entry.page()
    }))
    outline(title: none, depth: piece.depth)
  } else if piece.kind == "signatures" {
    signatures(piece.people)
  } else if piece.kind == "card" {
    card(piece)
  } else {
    block(breakable: false, above: 1.5em, below: 1.3em, width: 100%, charts(piece.charts))
  }
}
