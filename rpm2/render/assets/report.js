"use strict";
const PAGE = 50;

// Strings become text nodes, so nothing in a corpus is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function searchable(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()
    .replace(/[’‘]/g, "'").replace(/œ/g, "oe").replace(/\s+/g, " ").trim();
}

function shaded(text, deleted, raters) {
  const node = element("span", { className: "shade", title: `deleted by ${deleted} of ${raters}` }, text);
  node.style.setProperty("--share", deleted / raters);
  node.classList.toggle("all", deleted === raters);
  return node;
}

// The sentence, with `wrap(token, index)` in place of each token.
function tokens(text, sizes, wrap) {
  const characters = [...text]; // sizes count code points, as Python does
  let at = 0;
  return sizes.flatMap((size, index) => {
    const token = characters.slice(at, (at += size)).join("");
    const blank = characters[at] === " " ? characters[at++] : "";
    return [wrap(token, index), blank];
  });
}

function sentenceBrowser(section, { annotators, lang, rows }) {
  const find = (selector) => section.querySelector(selector);
  const [search, length, order, previous, next] =
    ["search", "length", "order", "previous", "next"].map((name) => find(`[name=${name}]`));
  const all = rows.map(([id, text, sizes, marks, rewrites, disagreement]) =>
    ({ id, text, sizes, marks, rewrites, disagreement }));
  let shown = all;
  let first = 0;

  function version({ text, sizes, marks, rewrites }, who) {
    if (!marks[who]) return [element("span", { className: "about", lang: "en" }, "no compression")];
    if (rewrites[who]) return [rewrites[who], element("span", { className: "about" }, " (not a pure deletion)")];
    return tokens(text, sizes, (token, i) => (marks[who][i] === "1" ? token : element("del", {}, token)));
  }

  function entry(sentence) {
    const { id, text, sizes, disagreement } = sentence;
    const marks = sentence.marks.filter(Boolean);
    const words = tokens(text, sizes, (token, i) => {
      const deleted = marks.filter((own) => own[i] === "0").length;
      return deleted ? shaded(token, deleted, marks.length) : token;
    });
    const about = `${id} · ${sizes.length} tokens` + (marks.length > 1 ? ` · ${Math.round(disagreement)}% disagreement` : "");
    const versions = annotators.flatMap((name, who) =>
      [element("dt", {}, name), element("dd", {}, ...version(sentence, who))]);
    return element("details", {},
      element("summary", {}, element("span", { className: "about" }, about), element("br"), element("span", { lang }, ...words)),
      element("dl", { lang }, ...versions));
  }

  function draw() {
    const page = shown.slice(first, first + PAGE);
    find(".list").replaceChildren(...page.map(entry));
    find("[role=status]").textContent =
      shown.length ? `${first + 1} to ${first + page.length} of ${shown.length} sentences` : "No sentence matches";
    previous.disabled = first === 0;
    next.disabled = first + PAGE >= shown.length;
  }

  function select() {
    const query = searchable(search.value);
    const [least, most] = length.value.split("-").map(Number);
    shown = all.filter((s) => s.sizes.length >= least && s.sizes.length <= most &&
      (!query || (s.key ??= searchable(`${s.id} ${s.text}`)).includes(query)));
    const sign = { most: -1, least: 1 }[order.value];
    if (sign) shown.sort((a, b) => sign * (a.disagreement - b.disagreement));
    first = 0;
    draw();
  }

  function turn(pages) {
    first += pages * PAGE;
    draw();
    find("summary").focus();
  }

  const steps = Math.min(annotators.length, 5);
  for (let step = 1; step <= steps; step++) {
    const count = Math.round((step * annotators.length) / steps);
    find(".legend").append(shaded(String(count), count, annotators.length));
  }
  for (const control of [search, length, order]) control.addEventListener("input", select);
  previous.addEventListener("click", () => turn(-1));
  next.addEventListener("click", () => turn(1));
  select();
}

function setBrowser(section, { lang, sets }) {
  const find = (selector) => section.querySelector(selector);
  const [search, choice] = ["search", "set"].map((name) => find(`[name=${name}]`));
  const holds = (item) => (item.key ??= searchable(item.join(" "))).includes(searchable(search.value));

  function draw() {
    const { documents = [], summaries = [] } = sets[choice.value] ?? {};
    find(".documents").replaceChildren(...documents.map((item, index) => {
      const [id, title, text] = item;
      const paragraphs = text.split("\n").filter((line) => line !== title);
      return element("details", { lang, open: search.value ? holds(item) : index === 0 },
        element("summary", {}, element("span", { className: "about" }, id), " ", title ?? ""),
        ...paragraphs.map((line) => element("p", {}, line)));
    }));
    find(".summaries").replaceChildren(...summaries.flatMap(([name, text]) =>
      [element("h4", {}, name), element("p", { lang }, text)]));
  }

  function select() {
    const options = sets.flatMap((set, value) =>
      !search.value || [...set.documents, ...set.summaries].some(holds)
        ? [element("option", { value }, set.split ? `${set.id} (${set.split})` : set.id)] : []);
    choice.replaceChildren(...options);
    find("[role=status]").textContent = `${options.length} of ${sets.length} sets`;
    draw();
  }

  search.addEventListener("input", select);
  choice.addEventListener("input", draw);
  select();
}

for (const [selector, browser] of [[".sentences", sentenceBrowser], [".sets", setBrowser]]) {
  for (const section of document.querySelectorAll(selector)) {
    browser(section, JSON.parse(section.querySelector("script").textContent));
  }
}
