// The bubble sheet. Every position comes from data.json, since the reader goes by the same numbers.
// Letters stand outside the circles: a photocopied letter inside one looks like a tick.
#import "question.typ": fonts

#let data = json("data.json")
#let sheet = data.sheet
#set document(title: "Answer sheet", author: "Parcha")
#set page(width: sheet.width * 1pt, height: sheet.height * 1pt, margin: 0pt)
#set text(font: fonts, size: 10pt, number-type: "lining", hyphenate: false)

#let at(x, y, body) = place(top + left, dx: x * 1pt, dy: y * 1pt, body)
#let around(x, y, width, height, body, side: center) = at(
  x - width / 2, y - height / 2, box(width: width * 1pt, height: height * 1pt, align(if side.y == none { side + horizon } else { side }, body)),
)
#let black-square(x, y, size) = at(x - size / 2, y - size / 2, square(size: size * 1pt, fill: black))
#let ring(own, fill: none) = at(own.x - own.r, own.y - own.r, circle(radius: own.r * 1pt, stroke: 0.9pt, fill: fill))
// One line, made smaller if it would not fit.
#let fitted(width, body) = context {
  let share = calc.min(1, width / calc.max(1pt, measure(body).width))
  box(scale(share * 100%, origin: left + horizon, reflow: true, box(width: measure(body).width + 1pt, body)))
}

#let printed(number, own) = {
  for (x, y) in sheet.corners { black-square(x, y, sheet.corner_size) }
  for (x, y) in own.cells { black-square(x, y, sheet.code_cell) }
  around(400, 40, 250, 16, side: right, strong[Answer sheet#if data.pages.len() > 1 [, page #number of #data.pages.len()]])
  around(400, 802, 250, 16, side: right, text(size: 8pt)[Keep the black squares clean. Do not fold or staple.])
  for (row, (words, size)) in data.heading.zip((14pt, 12pt, 12pt)).filter(line => line.first() != "").enumerate() {
    around(220, 70 + 18 * row, 360, 18, side: left, fitted(355pt, text(size: size, weight: "bold", words)))
  }
  at(40, 134, [Name])
  at(70, 146, line(length: 325pt, stroke: 0.5pt))
  at(40, 160, block(width: 360pt, {
    set text(size: 9.5pt)
    set par(spacing: 0.7em)
    [Fill one circle for each question, completely, with a blue or black pen or a dark pencil.]
    parbreak()
    [Like this: #box(baseline: 2pt, circle(radius: 4.5pt, fill: black)) #h(0.6em) Do not tick it, cross it or draw round it.]
    parbreak()
    [Write your roll number in the boxes, and fill the circle for each digit under it.]
    if own.blocks.first().first().bubbles.first().field == "set" {
      parbreak()
      [Fill the circle of the set that is printed on your question paper.]
    }
  }))

  let (first, last) = (own.roll.first().bubbles, own.roll.last().bubbles)
  around((first.first().x + last.first().x) / 2, first.first().y - 36, 100, 10, text(size: 9pt, strong[Roll number]))
  for column in own.roll {
    at(column.bubbles.first().x - 9, column.bubbles.first().y - 30, square(size: 18pt, stroke: 0.5pt))
    column.bubbles.map(ring).join()
  }
  for (start, end) in first.zip(last) {
    around(start.x - 16, start.y, 10, 10, text(size: 9pt, start.value))
    around(end.x + 16, end.y, 10, 10, text(size: 9pt, end.value))
  }
  if data.letters.A.len() > 1 {
    let alike = data.letters.values().map(forms => forms.map(box).join(" = "))
    around(280, 232, 240, 16, side: left, fitted(235pt, text(size: 9pt, alike.join(h(1.2em)))))
  }
  for rows in own.blocks {
    for bubble in rows.first().bubbles {
      let letter = if bubble.field == "set" { bubble.value } else { data.letters.at(bubble.value).first() }
      // By its own ink, so that the tail of a ج stays as clear of the circle as an A does.
      let style = (size: 8.5pt, top-edge: "bounds", bottom-edge: "bounds")
      around(bubble.x, bubble.y - 16.5, 18, 11, side: center + bottom, text(..style, letter))
    }
    for row in rows {
      around(row.bubbles.first().x - 26, row.bubbles.first().y, 28, 12, side: right, strong(row.label))
      row.bubbles.map(ring).join()
    }
  }
}

#let pages = data.pages.enumerate(start: 1).map(((number, own)) => box(width: 100%, height: 100%, printed(number, own)))
#for student in data.students {
  for (own, blank) in data.pages.zip(pages) {
    page({
      at(0, 0, blank)
      if student.roll != "" {
        around(235, 136, 320, 18, side: left, fitted(315pt, text(size: 12pt)[#box(student.name) #h(0.5em) (Roll #student.roll)]))
      }
      for (column, digit) in own.roll.zip(student.digits) {
        around(column.bubbles.first().x, column.bubbles.first().y - 21, 18, 18, text(size: 12pt, digit))
        ring(column.bubbles.at(int(digit)), fill: black)
      }
    })
  }
}
