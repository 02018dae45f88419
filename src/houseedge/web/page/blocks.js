// Drawing what the server sends: headings, text, tables and charts. Every figure arrives as text.

import { el, fill, svg } from "./dom.js";
import { fileName, save } from "./uploads.js";

/** @param {{ text: string }} block */
const text = (block) => el("p.prose", null, block.text);
/** @param {{ text: string }} block */
const verdict = (block) => el("p.verdict", null, block.text);
/** @type {Record<string, (block: any) => HTMLElement>} */
const KINDS = { heading, text, abridged, verdict, grid, steps, pair, fold, bars, curves };

/** @param {Block[]} blocks */
export const drawBlocks = (blocks) => blocks.map((block) => KINDS[block.kind](block));

/** @param {{ title: string, answer?: string }} block */
function heading({ title, answer }) {
  if (!answer) return el("h3", null, title);
  return el("div.answer", null, el("span.eyebrow", null, title), el("strong", null, answer));
}

/** @param {{ columns: Block[][] }} block */
function pair({ columns }) {
  return el(
    "div.pair",
    null,
    columns.map((blocks) => el("div.stack", null, drawBlocks(blocks))),
  );
}

/** @param {{ title: string, blocks: Block[] }} block */
function fold({ title, blocks }) {
  return el("details.fold", null, el("summary", null, title), el("div.stack", null, drawBlocks(blocks)));
}

/** @type {(label: string, subject: string, csv: () => string) => HTMLElement} */
function csvButton(label, subject, csv) {
  // Without the byte order mark, Excel misreads any letter outside ASCII.
  const onclick = () =>
    save(["\ufeff", csv(), "\n"], fileName(`${document.title.split(" · ")[0]} ${subject}`, ".csv"));
  return el("button.link.csv", { type: "button", onclick }, label);
}

/** @param {string} cell As it is shown, but with no commas in a number, and never a formula. */
function csvCell(cell) {
  if (/^[-+]?\d{1,3}(,\d{3})*(\.\d+)?%?$/.test(cell)) return cell.replaceAll(",", "");
  const text = /^\s*[-=+@＝＋－＠]/.test(cell) && !/^[-+][\d.,%± e]+$/.test(cell) ? `'${cell}` : cell;
  return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {{ text: string, csv?: string }} block A note on a table that is shown only in part. */
function abridged({ text, csv }) {
  return el("p.prose", null, text, " ", csv && csvButton("Download the whole table", "in full", () => csv));
}

/** @param {Grid} block @param {Content[]} [actions] For each row, buttons to put at its end. */
export function grid({ header, rows, total, words, marked }, actions) {
  const csv = () =>
    [header, ...rows, total]
      .filter((cells) => cells.length)
      .map((cells) => cells.map(csvCell).join(","))
      .join("\n");
  /** @type {(cells: Content[], tag: string, isMarked?: boolean) => Content} */
  const line = (cells, tag, isMarked) =>
    cells.length > 0 &&
    el(
      "tr",
      { "data-marked": isMarked },
      cells.map((cell, n) =>
        el(`${tag}.${words.includes(n) ? "words" : "figure"}`, { "data-label": header[n] }, cell),
      ),
    );
  const ruler = el("div"); // as wide as the room for the table, whatever shape that takes
  const node = el(
    "div.grid",
    null,
    ruler,
    el(
      "table",
      null,
      el("thead", null, line(actions ? [...header, ""] : header, "th")),
      el(
        "tbody",
        null,
        rows.map((row, n) => line(actions ? [...row, actions[n]] : row, "td", marked.includes(n))),
      ),
      el("tfoot", null, line(total, "td")),
    ),
    csvButton("Download as CSV", header[0] || "figures", csv),
  );
  new ResizeObserver(() => {
    node.classList.remove("listed");
    node.classList.toggle("listed", node.scrollWidth > node.clientWidth);
  }).observe(ruler);
  return node;
}

/** @param {Grid} block Its rows, as far as the user has stepped. */
function steps(block) {
  const [table, place] = [el("div"), el("span.hint", { role: "status" })];
  const last = block.rows.length;
  let at = last;
  /** @param {number} to */
  function go(to) {
    at = Math.max(1, Math.min(last, to));
    fill(table, grid({ ...block, rows: block.rows.slice(0, at) }));
    place.textContent = `${at} of ${last}`;
  }
  go(last);
  /** @type {(label: string, to: () => number) => Content} */
  const button = (label, to) => el("button", { onclick: () => go(to()) }, label);
  const buttons = [
    button("First", () => 1),
    button("Back", () => at - 1),
    button("Next", () => at + 1),
    button("Last", () => last),
  ];
  return el("div.stack.steps", null, el("div.actions", null, buttons, place), table);
}

/** @param {{ title: string, zero: number, bars: Bar[] }} block */
function bars({ title, zero, bars }) {
  return el(
    "figure.bars",
    { "--zero": zero },
    el("figcaption", null, title),
    bars.map((bar) =>
      el(
        "div.bar",
        { "data-tone": bar.tone },
        el("span.words", { title: bar.label }, bar.label),
        el("span.track", null, el("i", { "--start": bar.start, "--size": bar.size })),
        el("span.figure", null, bar.text),
      ),
    ),
  );
}

/** @param {{ title: string, across: string, x: Tick[], y: Tick[], lines: Curve[], columns: Column[], errors: number[][], mark: Tick | null }} block */
function curves({ title, across, x, y, lines, columns, errors, mark }) {
  /** @type {(name: string, marks: Tick[]) => Content} */
  const ticks = (name, marks) => marks.map(({ at, text }) => el(`span.${name}`, { "--at": at }, text));
  return el(
    "figure.curves",
    null,
    el("figcaption", null, title),
    el(
      "div.plot",
      { role: "img", "aria-label": `${title}, by ${across.toLowerCase()}` },
      ticks("x", x),
      ticks("y", y),
      svg(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
        columns.map(({ left, right, base, top, tone, note }) =>
          svg(
            "rect",
            {
              "data-tone": tone,
              x: left,
              width: right - left,
              y: Math.min(base, top),
              height: Math.abs(top - base),
            },
            note && svg("title", {}, note),
          ),
        ),
        errors.map(([at, low, high]) => svg("line", { x1: at, x2: at, y1: low, y2: high })),
        lines.map(({ tone, points }) =>
          svg("polyline", {
            "data-tone": tone,
            points: [points[0], ...points].join(" "),
            "data-dot": points.length === 1,
          }),
        ),
      ),
      mark && el("span.mark", { "--at": mark.at, "data-late": mark.at > 0.6 }, mark.text),
    ),
    el("p.axis", null, across),
    lines.length > 1 && legend(lines.map(({ tone, label }) => [tone, label])),
  );
}

/** @param {string[][]} entries Each has a tone and a label. */
export function legend(entries) {
  return el(
    "ul.legend",
    null,
    entries.map(([tone, label]) => el("li", null, el("i", { "data-tone": tone }), label)),
  );
}
