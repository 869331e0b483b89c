// The page of a paper and of its companions. Everything it prints comes from data.json.
#import "question.typ": blocks, entry, fonts, hung, indent, ruled, with-room-for-scripts

#let data = json("data.json")
#let head = data.header
#let logo(height) = if data.logo != none { box(image(data.logo, height: height, width: calc.min(height * 2, 58pt), fit: "contain", alt: "School logo")) }
#let top-margin = if json.encode(head).contains(regex("\p{Arabic}")) { 76pt } else { 62pt }
#let apart(first, last) = grid(columns: (1fr, auto), align: horizon, first, last)
#let joined(..pieces) = pieces.pos().filter(piece => piece != "").join([#h(0.6em)|#h(0.6em)])

#set document(title: head.subject + ": " + head.exam, author: "Parcha")
#set text(font: fonts, size: data.size * 1pt, number-type: "lining", hyphenate: false, lang: head.language)
#set par(leading: if data.columns == 2 { 0.48em } else { 0.55em }, spacing: 0.62em)
#set smartquote(enabled: false)
#show: with-room-for-scripts
#set page(
  paper: "a4",
  margin: (x: data.margin * 1pt, top: top-margin, bottom: 46pt),
  columns: data.columns,
  header-ascent: 9pt,
  header: context if counter(page).get().first() > 1 {
    set text(size: 8.5pt)
    block(width: 100%, stroke: (bottom: 0.7pt), inset: (bottom: 4pt), grid(
      columns: (auto, 1fr, auto), row-gutter: 4pt, align: (horizon, start + horizon, end + horizon),
      grid.cell(rowspan: 2, logo(19pt)), head.letterhead.school, head.letterhead.board_line,
      joined(head.subject, head.exam, head.label), joined(head.time, head.marks),
    ))
  },
  footer: context {
    let number = head.page.replace("{page}", counter(page).display()).replace("{pages}", str(counter(page).final().first()))
    text(size: 8.5pt, apart(head.letterhead.footer, number))
  },
  background: {
    if data.watermark != "" {
      let size = calc.min(120, 760 / data.watermark.clusters().len()) * 1pt
      place(center + horizon, rotate(-45deg, text(size: size, weight: "bold", fill: luma(228), data.watermark)))
    }
    if data.columns == 2 { context {
      let start = if here().page() == 1 { locate(<under-letterhead>).position().y + 12pt } else { top-margin }
      place(top + left, line(start: (50%, start), end: (50%, 100% - 46pt), stroke: 0.4pt))
    } }
  },
)
#set columns(gutter: data.gutter * 1pt)
#show heading: set text(size: data.size * 1.05pt)

#place(top, float: true, scope: "parent", clearance: 12pt, {
  set text(size: 11.5pt)
  v(34pt - top-margin)
  grid(columns: (58pt, 1fr, 58pt), align: center + horizon, logo(52pt), stack(
    spacing: 7.5pt,
    ..(
      (head.letterhead.board_line, 10pt, "regular"), (head.letterhead.school, 17pt, "bold"),
      (head.exam, 13pt, "bold"), (joined(head.subject, head.label), 13pt, "bold"),
    ).filter(line => line.first() != "").map(((words, size, weight)) => text(size: size, weight: weight, words)),
  ))
  block(width: 100%, above: 11pt, stroke: (bottom: 1pt), inset: (bottom: 6pt), strong(apart(head.time, head.marks)))
  if head.candidate_lines != () {
    let blank(share) = box(width: share, line(length: 100%, stroke: (thickness: 0.6pt, dash: "dotted")))
    let (name, roll, date) = head.candidate_lines
    block(above: 17pt)[#name #blank(5fr) #roll #blank(2fr) #date #blank(2fr)]
  }
  [#metadata(none) <under-letterhead>]
})

#for node in data.blocks {
  if node.kind == "entry" { entry(node) }
  else if node.kind == "grid" { block(above: 1em, below: 1em, ruled(node.table, fill: true)) }
  else if node.kind == "note" { emph(blocks(node.text)) }
  else if node.kind == "heading" {
    if node.opens_page { pagebreak(weak: true) }
    block(width: 100%, sticky: true, breakable: false, above: 1.2em, below: 0.9em, align(center, heading(level: 1, {
      node.text
      if node.note != "" { h(0.6em); box(text(weight: "regular", style: "italic")[(#node.note)]) }
    })))
  } else {
    set text(size: 0.95em)
    block(sticky: true, strong(node.heading))
    for (index, line) in node.lines.enumerate() { hung(line, ((str(index + 1) + ".", indent),), head.language) }
  }
}
