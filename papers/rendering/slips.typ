// A slip for each student, to be cut along the dashes. Everything that it prints comes from data.json.
#import "question.typ": fonts

#let data = json("data.json")
#set document(title: "Result slips", author: "Parcha")
#set text(font: fonts, size: 10pt, number-type: "lining", hyphenate: false)
#set par(spacing: 0.8em)
#set page(paper: "a4", margin: (x: 40pt, y: 30pt))

// An Urdu number would run together with the Urdu letter after it, and the two would change places.
#let closed(number) = if number.contains(regex("\p{Arabic}")) { number + "\u{200e}" } else { number }

#for slip in data.slips {
  block(width: 100%, breakable: false, spacing: 0pt, inset: (y: 14pt), stroke: (bottom: (dash: "dashed", thickness: 0.5pt)), {
    par(text(size: 9pt, data.heading.lines.join("  |  ")))
    par(text(size: 13pt, weight: "bold")[Roll #slip.roll #h(0.8em) #box(slip.name) #h(1fr) #slip.marks])
    par(slip.facts.join("  |  "))
    if slip.lost.len() > 0 {
      par(strong[Where marks were lost])
      grid(columns: (1fr,) * 6, gutter: 5pt, ..slip.lost.map(((number, words)) => text(size: 9pt, strong(closed(number) + ": ") + words)))
    }
    if slip.weak.len() > 0 { par[*Revise:* #slip.weak.join("; ")] }
    if data.heading.notes.len() > 0 { par(text(size: 8pt, emph(data.heading.notes.join(" ")))) }
  })
}
