// Draws the data that typst.py makes of markup and questions.

#let fonts = ("Libertinus Serif", "Noto Sans Devanagari", "Noto Nastaliq Urdu", "New Computer Modern Math", "DejaVu Sans Mono")
#let margin = 2.6em
#let indent = 2.1em

#let in-language(language, body) = {
  // Nastaliq climbs far above and below the line, and Devanagari a little.
  let (top, bottom) = (ur: (1.25em, -0.55em), hi: (0.85em, -0.1em)).at(language, default: (0.7em, 0em))
  set text(lang: language, dir: if language == "ur" { rtl } else { ltr }, top-edge: top, bottom-edge: bottom)
  body
}

// Wherever such a word stands, even in an English line or a heading, its line opens up to hold it.
#let with-room-for-scripts(body) = {
  show regex("\p{Arabic}[\p{Arabic}\p{M} ]*"): set text(top-edge: 1.25em, bottom-edge: -0.55em, style: "normal")
  show regex("\p{Devanagari}[\p{Devanagari}\p{M} ]*"): set text(top-edge: 0.85em, bottom-edge: -0.1em)
  body
}

#let inline(node) = if "maths" in node {
  let formula = eval(node.maths, mode: "math")
  if node.display { math.equation(block: true, formula.body) } else {
    // Fractions at full size, as exam papers set them, with the line opened up to hold them.
    let tall = node.maths.contains(regex("(^|[^\\\\])/|frac\\("))
    set text(dir: ltr, lang: "en", top-edge: 0.7em, bottom-edge: 0em)
    set text(top-edge: "bounds", bottom-edge: "bounds") if tall
    let shown = if tall { math.equation(math.display(formula.body)) } else { formula }
    // A short formula stays on one line.
    context if measure(shown).width < 13em.to-absolute() { box(shown) } else { shown }
  }
} else if "picture" in node {
  box(image(node.picture, width: node.width * 1pt, alt: node.alt))
} else {
  let words = text(node.text)
  if node.colour != none { words = text(fill: rgb(node.colour), words) }
  if node.bold { words = strong(words) }
  if node.italic { words = emph(words) }
  if node.underline { words = underline(words) }
  words
}

#let line-of(node) = in-language(node.language, node.inlines.map(inline).join())

#let ruled(node, fill: false) = align(center, table(
  columns: node.wide.map(wide => if fill and not wide { 1fr } else { auto }),
  align: (x, _) => if node.wide.at(x) { start + horizon } else { center + horizon },
  stroke: 0.5pt, inset: (x: 0.55em, y: 0.45em),
  table.header(..node.cells.slice(0, node.wide.len()).map(line-of)),
  ..node.cells.slice(node.wide.len()).map(line-of),
))

#let code(node) = in-language("en", align(left, raw(node.code)))

#let blocks(nodes) = for node in nodes {
  if "cells" in node { block(width: 100%, ruled(node)) }
  else if "code" in node { block(width: 100%, code(node)) }
  else if node.centred { block(width: 100%, align(center, line-of(node))) }
  else { in-language(node.language, block(width: 100%, line-of(node))) }
}

// A label joins the first line of its text, so that both stand on one baseline however tall a formula is.
#let hung(nodes, lead, language) = {
  let first = nodes.at(0, default: (:))
  let joins = "inlines" in first and not first.centred
  let labels = lead.map(((words, width)) => box(width: width, align(if language == "ur" { right } else { left }, words))).join()
  let width = lead.map(pair => pair.last()).sum(default: 0em)
  let side = if language == "ur" { "right" } else { "left" }
  if not joins and lead.len() > 0 { place(start + top, labels) }
  pad(..((side): width), {
    if joins { block(width: 100%, par({ if lead.len() > 0 { h(-width); labels }; line-of(first) })) }
    // A picture that opens the text, such as a question kept as its picture, stands where words would.
    let opens = not joins and "inlines" in first
    if opens { block(width: 100%, align(start, line-of(first))) }
    blocks(nodes.slice(if joins or opens { 1 } else { 0 }))
  })
}

#let row-of(row, number, language) = {
  let numbered = ((strong(number), margin),)
  let lead = numbered + range(row.depth).map(level => (if level == row.depth - 1 { row.label } else { "" }, indent))
  let side = if language == "ur" { "right" } else { "left" }
  if row.aside != () {
    let plain = (..row, aside: ())
    grid(columns: (1fr, auto), column-gutter: 0.8em, {
      row-of((..plain, options: ()), number, language)
      if row.options != () { row-of(plain, "", language) }
    }, line-of(row.aside.first()))
  } else if row.role == "or" {
    pad(..((side): margin), align(center, strong(if row.text == () { "OR" } else { blocks(row.text) })))
  } else if row.role == "space" {
    pad(..((side): margin), top: 1.15em, line(length: 100%, stroke: (thickness: 0.5pt, dash: "dotted")))
  } else if row.options != () {
    pad(..((side): margin + indent * row.depth), grid(
      columns: (1fr,) * row.columns, row-gutter: 0.6em, align: if row.columns > 1 { horizon } else { top },
      ..row.options.map(option => hung(option.text, ((text(dir: ltr, option.label), row.label_em * 1em),), language)),
    ))
  } else {
    set text(style: "italic") if row.role == "note"
    hung(row.text, lead, language)
  }
}

#let has-picture(row) = (row.text, row.aside, ..row.options.map(option => option.text)).flatten().any(node =>
  node.at("inlines", default: ()).any(inline => "picture" in inline))

// Kept on one page, unless its pictures make it too tall for one.
#let whole(body, ..options) = context {
  let height = measure(body, width: 0.8 * page.width / page.columns).height
  block(body, breakable: height > 0.7 * page.height, ..options)
}

#let one(node, above: 0.95em, leads-on: false) = in-language(node.language, {
  let rows = for (index, row) in node.rows.enumerate() {
    let next = node.rows.at(index + 1, default: none)
    let leads-on = next != none and (row.role in ("or", "note") or next.role == "or" or next.options != ())
    (if has-picture(row) { whole } else { block })(width: 100%, sticky: leads-on, above: 0.62em, below: 0.62em, grid(
      columns: (1fr, if node.rows.any(row => row.marks != "") { margin } else { 0em }),
      row-of(row, if index == 0 { node.number } else { "" }, node.language),
      align(end, strong(row.marks)),
    ))
  }
  let frame = if node.short and node.rows.any(has-picture) { whole } else { block.with(breakable: not node.short) }
  frame(width: 100%, sticky: leads-on, above: above, below: if leads-on { 0.7em } else { 0.95em }, rows)
})

#let entry(node) = if "halves" in node {
  set text(dir: ltr)
  block(width: 100%, breakable: not node.short, above: 1.1em, below: 1.1em, grid(
    columns: (1fr, 1fr), stroke: (x, _) => if x == 0 { (right: 0.4pt) },
    inset: (x, _) => if x == 0 { (right: 7pt) } else { (left: 7pt) },
    ..node.halves.map(one),
  ))
} else if "under" in node {
  one(node, leads-on: true)
  one(node.under, above: 0.7em, leads-on: node.number == "")
} else { one(node, leads-on: node.number == "") }
