// Everything that it prints comes from data.json.
#import "question.typ": fonts

#let data = json("data.json")
#set document(title: "Merit list", author: "Parcha")
#set text(font: fonts, size: 10.5pt, number-type: "lining", hyphenate: false)
#set page(paper: "a4", margin: (x: 40pt, y: 46pt), footer: context text(size: 8.5pt)[
  #data.heading.date #h(1fr) Page #counter(page).display("1 of 1", both: true)
])

#align(center, {
  for line in data.heading.lines { text(size: 13pt, weight: "bold", line); linebreak() }
  heading(text(size: 15pt)[Merit list])
})
#for note in data.heading.notes { emph(note); linebreak() }
#table(
  columns: data.columns.map(name => if name == "Name" { 1fr } else { auto }),
  align: (column, row) => horizon + if data.columns.at(column) in ("Roll", "Name", "Set") { left } else { right },
  stroke: (x: none, y: 0.4pt + luma(150)),
  table.header(..data.columns.map(strong)),
  ..data.rows.flatten(),
)
#if data.absent.len() > 0 [*Absent:* #data.absent.map(box).join(", ")]
