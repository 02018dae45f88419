// The colours, the fonts and the charts, which the PDF and the pictures for Word share.
// All data arrives as JSON and is set as plain text, never as markup.
#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#1d2b36")
#let accent = rgb("#14705a")
#let loss = rgb("#b3402f")
#let grey = rgb("#5b6770")
#let muted = rgb("#8a97a0")
#let pale = rgb("#f1f4f6")
#let rule = rgb("#d5dbdf")
#let chinese = (
  "Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "PingFang SC", "Microsoft YaHei",
)
#let mono = ("DejaVu Sans Mono", ..chinese)
#set text(font: ("Libertinus Serif", ..mono), size: 10.5pt, fill: ink, ligatures: false)

#let colours = (win: accent, lose: loss, push: muted, total: ink)
#for (n, hex) in (
  "#1f6fb2", "#d9730d", "#14705a", "#b3402f", "#7a52b3", "#8a6d3b", "#c2478f", "#5b6770",
).enumerate() { colours.insert("line-" + str(n), rgb(hex)) }

#let shortened(words, length) = {
  let letters = words.clusters()
  if letters.len() > length { letters.slice(0, length - 1).join() + "…" } else { words }
}

#let bars(chart) = grid(
  columns: (auto, 1fr, auto), column-gutter: 6pt, align: (right + horizon, left, right + horizon),
  ..chart.bars.map(bar => (
    shortened(bar.label, 38),
    box(width: 100%, height: 13pt, {
      place(dx: chart.zero * 100%, line(angle: 90deg, length: 13pt, stroke: 0.5pt + muted))
      let size = bar.size * 100% + 0.4pt // so that the smallest still shows
      place(dx: bar.start * 100%, dy: 2.5pt, rect(width: size, height: 8pt, fill: colours.at(bar.tone)))
    }),
    bar.text,
  )).flatten(),
)

#let curves(chart) = layout(area => {
  let margin = calc.max(..chart.y.map(tick => measure(tick.text).width)) + 5pt
  let (width, height) = (area.width - margin - measure(chart.x.last().text).width / 2 - 3pt, 125pt)
  let spot(x, y) = (margin + x * width, (1 - y) * height)
  let join(from, to, stroke) = place(line(start: spot(..from), end: spot(..to), stroke: stroke))
  // Words in a wide box of their own, so that `side` says which of their ends is at the spot.
  let words(x, y, side, body, dx: 0pt, dy: 0pt) = {
    let (across, down) = spot(x, y)
    let back = if side == left { 0pt } else if side == center { 100pt } else { 200pt }
    place(dx: across + dx - back, dy: down + dy, box(width: 200pt, align(side, body)))
  }
  let dashed = (paint: ink, thickness: 0.7pt, dash: "dashed")
  block(width: 100%, height: height + 12pt, above: 10pt, below: 3pt, {
    for tick in chart.y {
      let is-zero = tick.text in ("0", "0%")
      join((0, tick.at), (1, tick.at), if is-zero { 0.7pt + muted } else { 0.4pt + rule })
      words(0, tick.at, right, tick.text, dx: -4pt, dy: -3pt)
    }
    for tick in chart.x {
      join((tick.at, 0), (tick.at, 1), 0.4pt + rule)
      words(tick.at, 0, center, tick.text, dy: 4pt)
    }
    for column in chart.columns {
      let (x, y) = spot(column.left, calc.max(column.base, column.top))
      place(dx: x, dy: y, rect(
        width: (column.right - column.left) * width,
        height: calc.abs(column.top - column.base) * height,
        fill: colours.at(column.tone),
      ))
    }
    for column in chart.columns.filter(column => column.note != "") {
      let (x, side) = if column.left < 0.5 { (column.left, left) } else { (column.right, right) }
      words(x, column.top, side, column.note, dy: -8pt)
    }
    for (x, low, high) in chart.errors { join((x, low), (x, high), 0.6pt + ink) }
    for each in chart.lines {
      let (colour, spots) = (colours.at(each.tone), each.points.map(point => spot(..point)))
      let stroke = (paint: colour, thickness: 1.1pt, join: "round")
      place(curve(stroke: stroke, curve.move(spots.first()), ..spots.map(curve.line)))
      for (x, y) in if spots.len() <= 30 { spots } else { () } {
        place(dx: x - 1.7pt, dy: y - 1.7pt, circle(radius: 1.7pt, fill: colour))
      }
    }
    if chart.mark != none { join((chart.mark.at, 0), (chart.mark.at, 1), dashed) }
  })
  align(center, text(fill: grey, chart.across))
  let key(sample, label) = box(box(height: 5pt, align(horizon, sample)) + h(3pt) + shortened(label, 48))
  let keys = chart.lines.filter(each => each.label != "").map(each => {
    let colour = colours.at(each.tone)
    let is-dot = each.points.len() == 1
    key(if is-dot { circle(radius: 1.7pt, fill: colour) } else { line(length: 12pt, stroke: 1.1pt + colour) }, each.label)
  })
  if chart.mark != none { keys.push(key(line(length: 12pt, stroke: dashed), chart.mark.text)) }
  if keys.len() > 0 { block(above: 6pt, width: 100%, align(center, keys.join(h(10pt)))) }
})

// One chart in the middle, or two side by side.
#let charts(row) = align(center, grid(
  columns: if row.len() > 1 { (1fr, 1fr) } else { (78%,) }, column-gutter: 18pt, align: left,
  ..row.map(chart => {
    set text(size: 8.5pt, number-width: "tabular")
    block(width: 100%, below: 8pt, align(center, text(size: 9.5pt, weight: "bold", chart.title)))
    if chart.kind == "bars" { bars(chart) } else { curves(chart) }
  }),
))
