// Finds the line of print under a point from the page's picture, so that it works on a scan too. Positions are in PDF points.
window.lineAt = (image, [pageWidth, pageHeight], [pointX, pointY]) => {
  const TALLEST = 40, NEAR = 30, REACH = 6, WORD_GAP = 12, LABEL_GAP = 45, LABEL_WIDTH = 28, MARGIN = 2, DARK = 150;
  if (!image.naturalWidth) return null;
  const scale = image.naturalWidth / pageWidth, pixels = (points) => Math.round(points * scale);
  const top = Math.max(0, pixels(pointY - TALLEST));
  const width = image.naturalWidth, height = Math.min(image.naturalHeight, pixels(pointY + TALLEST)) - top;
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  pen.drawImage(image, 0, -top);
  const { data } = pen.getImageData(0, 0, width, height);
  const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
  const isDark = (x, y) => data[4 * (y * width + x) + 1] < DARK;

  // Stretches of ink along one direction, joined where they are at most `gap` apart.
  function runs(inked, gap) {
    const found = [];
    for (const at of inked) {
      if (found.length && at - found.at(-1)[1] <= gap) found.at(-1)[1] = at;
      else found.push([at, at]);
    }
    return found;
  }
  const distance = ([from, to], at) => Math.max(from - at, at - to, 0);
  const nearest = (found, at, reach) => found.filter((run) => distance(run, at) <= reach).sort((a, b) => distance(a, at) - distance(b, at))[0];

  // A table's rules would join every line to the next, and every cell to its neighbour.
  const longest = (inked) => Math.max(0, ...runs(inked, 1).map(([from, to]) => to - from));
  const columns = range(0, width).filter((x) => longest(range(0, height).filter((y) => isDark(x, y))) < pixels(TALLEST / 2));
  const x = pixels(pointX), near = columns.filter((column) => Math.abs(column - x) <= pixels(NEAR));
  const isPrint = (y) => {
    const inked = near.filter((column) => isDark(column, y));
    return inked.length && longest(inked) < pixels(NEAR);
  };
  const rows = nearest(runs(range(0, height).filter(isPrint), 2), pixels(pointY) - top, pixels(REACH));
  if (!rows) return null;
  const words = runs(columns.filter((column) => range(rows[0], rows[1] + 1).some((y) => isDark(column, y))), pixels(WORD_GAP));
  let first = nearest(words, x, pixels(NEAR)), last = first;
  // A question's number often stands apart from its words.
  const isLabel = (label, text) => label && text && label[1] - label[0] < pixels(LABEL_WIDTH) && text[0] - label[1] < pixels(LABEL_GAP);
  while (isLabel(last, words[words.indexOf(last) + 1])) last = words[words.indexOf(last) + 1];
  while (isLabel(words[words.indexOf(first) - 1], first)) first = words[words.indexOf(first) - 1];
  return [
    Math.max(0, first[0] / scale - MARGIN), Math.max(0, (top + rows[0]) / scale - MARGIN),
    Math.min(pageWidth, last[1] / scale + MARGIN), Math.min(pageHeight, (top + rows[1]) / scale + MARGIN),
  ];
};
