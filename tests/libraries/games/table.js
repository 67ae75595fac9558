// Prints Markdown tables, a row at a time.

/** @param {(string | number)[]} cells */
export function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** @param {string[]} titles */
export function printHead(titles) {
  printRow(titles);
  console.log(`|${"---|".repeat(titles.length)}`);
}
