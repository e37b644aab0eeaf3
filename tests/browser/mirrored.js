// The figures and Latin names of a page whose glyphs do not run left to right, and how many were measured.
() => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  // An option's glyphs cannot be measured, so its text is laid out once more.
  document.querySelectorAll("option").forEach((option) => {
    document.body.appendChild(document.createElement("p")).textContent = option.label;
  });
  const blockOf = (element) =>
    getComputedStyle(element).display === "inline" ? blockOf(element.parentElement) : element;

  let text = "", block = null;
  const places = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node; (node = walker.nextNode()); ) {
    if (node.nodeName === "BR" || (node.data && block !== (block = blockOf(node.parentElement)))) {
      text += "\n";
      places.push(null);
    }
    for (let at = 0; at < (node.data || "").length; at++) {
      if (/[\u2066-\u2069\u200e\u200f]/.test(node.data[at])) continue;
      text += node.data[at];
      places.push([node, at]);
    }
  }

  const boxOf = ([node, at]) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const figure = /(?:[+−]|(?<!\S)-)?[\d½]+(?:(?:[-+−–/:.,]| [+−×→] | min \+ )[\d½]+)*(?:[%+]| min\b)?/;
  const name = /[A-Z][a-z]+, [A-Z][a-z]+/;
  const mirrored = [];
  let measured = 0;
  for (const found of text.matchAll(new RegExp(`${figure.source}|${name.source}`, "g"))) {
    const boxes = places.slice(found.index, found.index + found[0].length).map(boxOf).filter((box) => box.width);
    if (boxes.length < 2) continue;
    measured++;
    const goesBack = (box, at) => at && Math.abs(box.top - boxes[at - 1].top) < 5 && box.left < boxes[at - 1].left;
    if (boxes.some(goesBack)) mirrored.push(found[0]);
  }
  return { mirrored, measured };
}
