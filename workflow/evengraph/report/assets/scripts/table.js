// A table that can be sorted, searched, paged and saved. Its rows are numbers, and a column is
//   title, value(row)   what is saved: a string, or a number
//   text(row)           what is shown, if not the value
//   rank(row)           what is sorted, if not the value; undefined values always come last
//   button(row)         what a click on the cell does

const textOrder = new Intl.Collator("en", { numeric: true }).compare;

class Table {
  constructor(id, columns, rows, { sort, pageSize = 15, search, current, saved = columns } = {}) {
    Object.assign(this, { id, columns, rows, sort, pageSize, current, saved });
    // Asked once, since a value can be a mean over every node.
    this.texts = columns.filter((column) => rows.length > 0 && typeof column.value(rows[0]) === "string");
    this.body = el("div");
    const oninput = ({ target }) => this.update({ find: target.value || null });
    const labels = { placeholder: search, "aria-label": search, value: this.stored("find") };
    const box = search && el("input", { id: `${id}-find`, type: "search", oninput, ...labels });
    this.element = el("div", { id }, box, this.body);
    this.update();
  }

  stored(key) {
    return state.get(`${this.id}.${key}`);
  }

  update(changes) {
    if (changes) {
      const entries = Object.entries({ page: null, ...changes });
      remember(Object.fromEntries(entries.map(([key, value]) => [`${this.id}.${key}`, value])));
    }
    const title = this.stored("sort") ?? this.sort;
    this.sorted = this.columns.find((column) => column.title === title);
    this.sign = this.stored("reverse") ? -1 : 1;
    this.listed = this.matching(this.ordered());
    keepingFocus(() => this.draw());
  }

  ordered() {
    if (!this.sorted) return this.rows;
    const keys = this.rows.map(this.sorted.rank ?? this.sorted.value);
    const compare = typeof keys[0] === "string" ? textOrder : (first, second) => first - second;
    const positions = range(keys.length);
    const defined = positions.filter((position) => !Number.isNaN(keys[position]));
    defined.sort((first, second) => this.sign * compare(keys[first], keys[second]));
    const undefinedOnes = positions.filter((position) => Number.isNaN(keys[position]));
    return defined.concat(undefinedOnes).map((position) => this.rows[position]);
  }

  // Exact matches come first, so that the id 7 is not buried under 17 and 70.
  matching(rows) {
    const wanted = this.stored("find")?.toLowerCase();
    if (!wanted) return rows;
    const { texts } = this;
    const exact = (row) => texts[0].value(row).toLowerCase() === wanted;
    const found = rows.filter((row) =>
      texts.some((column) => column.value(row).toLowerCase().includes(wanted)),
    );
    return found.filter(exact).concat(found.filter((row) => !exact(row)));
  }

  draw() {
    const { id, listed, pageSize } = this;
    const lastPage = Math.max(Math.ceil(listed.length / pageSize) - 1, 0);
    const page = Math.min(Math.max(parseInt(this.stored("page")) || 0, 0), lastPage);
    const shown = listed.slice(page * pageSize, (page + 1) * pageSize);
    const head = el("tr", {}, this.columns.map((column, index) => this.header(column, index)));
    const body = el("tbody", {}, shown.map((row) => this.line(row)));
    const turn = (text, to, disabled) =>
      el("button", { id: `${id}-${text}`, disabled, onclick: () => this.update({ page: to }) }, text);
    const span = `${whole(page * pageSize + 1)}–${whole(page * pageSize + shown.length)} of `;
    this.body.replaceChildren(
      el("div", { class: "scroller" }, el("table", {}, el("thead", {}, head), body)),
      el(
        "div",
        { class: "pager" },
        el("span", { class: "note" }, lastPage ? span : "", counted(listed.length, "row")),
        lastPage > 0 && [turn("Previous", page - 1, !page), turn("Next", page + 1, page === lastPage)],
        toolButton(`${id}-csv`, "CSV", "Save all these rows as CSV", () => this.save()),
      ),
    );
  }

  header(column, index) {
    const isSorted = column === this.sorted;
    const reverse = isSorted && this.sign > 0 ? 1 : null;
    const onclick = () => this.update({ sort: column.title, reverse });
    const direction = this.sign > 0 !== Boolean(column.descending) ? "ascending" : "descending";
    const attributes = { class: this.style(column), "aria-sort": isSorted && direction };
    const button = { id: `${this.id}-sort-${index}`, title: column.hint, onclick };
    return el("th", attributes, el("button", button, column.title));
  }

  line(row) {
    const cells = this.columns.map((column) => {
      const text = (column.text ?? column.value)(row);
      const content = column.button
        ? linkButton(`${this.id}-row-${row}`, text, () => column.button(row))
        : text;
      return el("td", { class: this.style(column) }, content);
    });
    return el("tr", { "aria-current": row === this.current }, cells);
  }

  style(column) {
    return column.style ?? (this.texts.includes(column) ? null : "number");
  }

  save() {
    const lines = this.listed.map((row) => this.saved.map((column) => column.value(row)));
    downloadCsv(this.id, [this.saved.map((column) => column.title), ...lines]);
  }
}

const countColumn = (title, value) => ({ title, value, text: (row) => whole(value(row)) });
const decimalColumn = (title, value) => ({ title, value, text: (row) => decimal(value(row)) });
